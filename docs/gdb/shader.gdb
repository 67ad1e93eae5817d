# `into-shader`, for any program. The probe compiles the shadow test's GLSL as C++, and runs it for one pixel.
python
import re


class IntoShader(gdb.Command):
    """into-shader [X,Y]: start again, and stop in the shadow test of that pixel."""

    def invoke(self, pixel: str, from_tty: bool) -> None:
        # gdb.parameter("args") misses those from gdb's own command line.
        own = gdb.execute("show args", to_string=True).partition('"')[2].rpartition('"')[0]
        probed = re.search(r"--probe[ =](\S+)", own)
        pixel = pixel or (probed[1] if probed else gdb.convenience_variable("pixel").string())
        is_lab = "shadowlab" in gdb.current_progspace().filename.rpartition("/")[2]
        gdb.execute("set confirm off")
        if gdb.selected_inferior().pid:
            gdb.execute("kill")
        for stop in gdb.breakpoints():
            if stop.temporary:
                stop.delete()
            elif ".glsl" not in (stop.location or ".glsl"):
                stop.enabled = False
        first = gdb.Breakpoint("ShadowVisibility" if is_lab else "gnomon::glsl::LightVisibility", temporary=True)
        first.commands = "in-shader"
        gdb.execute(f"set args {re.sub(r' ?--(probe[ =][^ ]+|headless)', '', own)} --headless --probe {pixel}")
        gdb.execute("run")


IntoShader("into-shader", gdb.COMMAND_USER)
end

set $pixel = "640,500"
define in-shader
    echo \nThis is GLSL, for one pixel. `next`, `step`, `print` and `break FILE.glsl:LINE` work here.\n
end
