"""The commands `tour` and `into-shader` for lldb. Load them with `command script import`."""
import sys
from pathlib import Path

import lldb

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[1]))
from tour_stops import PIXEL, Stop, read_stops  # noqa: E402

words_of_breakpoints: dict[int, str] = {}


def say_stop(frame: lldb.SBFrame, location: lldb.SBBreakpointLocation, _: object) -> None:
    print(words_of_breakpoints[location.GetBreakpoint().GetID()], flush=True)
    location.GetBreakpoint().SetEnabled(False)


def add_stop(target: lldb.SBTarget, stop: Stop) -> None:
    added = target.BreakpointCreateByName(stop.function)
    words_of_breakpoints[added.GetID()] = stop.words
    added.SetScriptCallbackFunction("gnomon.say_stop")


def tour(debugger: lldb.SBDebugger, _: str, result: lldb.SBCommandReturnObject, __: object) -> None:
    """tour: run Tutorial24, and make each stop once."""
    for stop in read_stops():
        if not stop.is_in_shader():
            add_stop(debugger.GetSelectedTarget(), stop)
    debugger.HandleCommand("process launch")


def into_shader(debugger: lldb.SBDebugger, pixel: str, result: lldb.SBCommandReturnObject, _: object) -> None:
    """into-shader [X,Y]: start again, and stop in the shadow test of that pixel."""
    target = debugger.GetSelectedTarget()
    launch = target.GetLaunchInfo()
    arguments = [launch.GetArgumentAtIndex(i) for i in range(launch.GetNumArguments())]
    if "--probe" in arguments:
        at = arguments.index("--probe")
        pixel = pixel or arguments[at + 1]
        del arguments[at:at + 2]
    arguments = [each for each in arguments if each != "--headless"] + ["--headless", "--probe", pixel or PIXEL]
    target.GetProcess().Kill()
    target.DisableAllBreakpoints()
    if target.GetExecutable().GetFilename().startswith("tutorial24"):
        for stop in filter(Stop.is_in_shader, read_stops()):
            add_stop(target, stop)
    else:
        add_stop(target, Stop("gnomon::glsl::LightVisibility", "\nThis is GLSL, for one pixel."))
    launch.SetArguments(arguments, False)
    target.SetLaunchInfo(launch)
    debugger.HandleCommand("process launch")


def __lldb_init_module(debugger: lldb.SBDebugger, _: object) -> None:
    debugger.HandleCommand("command script add -f gnomon.tour tour")
    debugger.HandleCommand("command script add -f gnomon.into_shader into-shader")
    debugger.HandleCommand("settings set target.process.thread.step-avoid-regexp ^(std|glm|__gnu_cxx)::")
    for count in (2, 3, 4):
        parts = ", ".join(f"${{var.{name}}}" for name in "xyzw"[:count])
        debugger.HandleCommand(f'type summary add -x "^glm::vec<{count},.*>$" -s "vec{count}({parts})"')
