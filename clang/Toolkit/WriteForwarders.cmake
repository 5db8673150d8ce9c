# Writes to OUTPUT the LLVM IR of a stand-in for each function of LIBRARY whose
# name matches PATTERN. A variadic tail call passes on any arguments untouched.

execute_process(COMMAND "${NM}" --dynamic --defined-only "${LIBRARY}"
  OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] [A-Za-z0-9_]+" names "${table}")
list(TRANSFORM names REPLACE "^ . " "")
list(FILTER names INCLUDE REGEX "${PATTERN}")
list(REMOVE_DUPLICATES names)

function(string_constant result name text)
  string(LENGTH "${text}." size)
  set(${result} "@${name} = private constant [${size} x i8] c\"${text}\\00\""
    PARENT_SCOPE)
endfunction()

cmake_path(GET LIBRARY FILENAME file_name)
string_constant(library .library "${file_name}")
set(ir "${library}\ndeclare hidden ptr @__heddle_resolve(ptr, ptr, ptr)\n")
foreach(name ${names})
  string_constant(text .name.${name} ${name})
  string(APPEND ir "
${text}
@.slot.${name} = private global ptr null
define void @${name}(...) \"thunk\" {
  %target = call ptr @__heddle_resolve(ptr @.slot.${name}, ptr @.library, ptr @.name.${name})
  musttail call void (...) %target(...)
  ret void
}
")
endforeach()
file(WRITE "${OUTPUT}" "${ir}")
