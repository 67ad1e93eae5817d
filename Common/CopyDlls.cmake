# Copies the DLLs that a program or a DLL needs to its own folder. It then starts in any way, with any PATH.
#     cmake -DBINARY=bin/gnomon.dll -DFOLDER=C:/libraries/bin -DLISTER=dumpbin -DLISTER_FLAG=/dependents -P CopyDlls.cmake
cmake_minimum_required(VERSION 3.22)
cmake_path(GET BINARY PARENT_PATH home)

set(waiting "${BINARY}")
while(waiting)
    list(POP_FRONT waiting next)
    execute_process(COMMAND "${LISTER}" ${LISTER_FLAG} "${next}" OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[A-Za-z0-9_.+-]+\\.[dD][lL][lL]" names "${listing}")
    # The runtime and OpenGL must be Windows' own. So is any DLL that is not in the folder.
    list(FILTER names EXCLUDE REGEX "^(api-ms-|ext-ms-|ucrtbase|opengl32|OPENGL32)")
    foreach(name IN LISTS names)
        if(EXISTS "${FOLDER}/${name}" AND NOT name IN_LIST copied)
            file(COPY "${FOLDER}/${name}" DESTINATION "${home}")
            list(APPEND copied ${name})
            list(APPEND waiting "${FOLDER}/${name}")
        endif()
    endforeach()
endwhile()
