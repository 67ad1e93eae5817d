# What exports.map does, for Visual Studio's linker:
#     cmake -DOBJECT_LIST=objects.txt -DOUTPUT=gnomon.def -P MsvcExports.cmake
# The first step is the one behind WINDOWS_EXPORT_ALL_SYMBOLS.
execute_process(COMMAND ${CMAKE_COMMAND} -E __create_def ${OUTPUT} ${OBJECT_LIST} COMMAND_ERROR_IS_FATAL ANY)

# A decorated name starts with the function, or with a code for a constructor or an operator, and then has its classes
# and namespaces, the innermost first. A template's instance has "?$" there, and each program makes those for itself.
file(STRINGS ${OUTPUT} ours REGEX "^[ \t]*\\?(\\?_?[0-9A-Z])?([A-Za-z0-9_]+@)*gnomon@@")
list(JOIN ours "\n" lines)
file(WRITE ${OUTPUT} "EXPORTS\n${lines}\n")
