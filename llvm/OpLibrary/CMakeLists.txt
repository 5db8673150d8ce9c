# add_heddle_op_library(<family> [ELEMENTARY] [FLAGS <flag>...]
#                       [BITCODE <file>...])
#
# Builds lib/heddle/<family>.bc from the portable operations, the sources in the
# calling folder's Library folder, and the given bitcode. ELEMENTARY adds C's
# maths functions.
function(add_heddle_op_library family)
  cmake_parse_arguments(ARG "ELEMENTARY" "" "FLAGS;BITCODE" ${ARGN})
  set(root "${PROJECT_SOURCE_DIR}/llvm")
  set(folders "${root}/OpLibrary" "${CMAKE_CURRENT_SOURCE_DIR}/Library")
  if(ARG_ELEMENTARY)
    list(APPEND folders "${root}/OpLibrary/Elementary")
  endif()
  list(TRANSFORM folders APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  set(flags -std=c++20 -O2 -ffreestanding -nostdlibinc -fno-exceptions -fno-rtti
    -fno-strict-aliasing -fno-math-errno -ffp-contract=off -fconvergent-functions
    -fno-vectorize -fno-slp-vectorize -fno-unroll-loops "-I${root}" ${ARG_FLAGS})
  # The linter reads these, since the compilation database has no such entries.
  list(JOIN flags "\n" lines)
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/compile_flags.txt" "${lines}\n")

  set(modules)
  foreach(source ${sources})
    file(RELATIVE_PATH name "${root}" "${source}")
    string(MAKE_C_IDENTIFIER "${name}" name)
    add_custom_command(OUTPUT ${name}.bc
      COMMAND "${HEDDLE_clang++_PROGRAM}" ${flags} ${HEDDLE_WARNINGS}
        -Xclang -disable-llvm-passes -emit-llvm -c "${source}" -o ${name}.bc
        -MD -MF ${name}.d
      DEPENDS "${source}" DEPFILE ${name}.d VERBATIM)
    list(APPEND modules ${name}.bc)
  endforeach()

  # Optimised only once linked, when overrides have replaced portable versions.
  set(output "${HEDDLE_RESOURCE_DIR}/${family}.bc")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${HEDDLE_llvm-link_PROGRAM}" --suppress-warnings ${modules}
      ${ARG_BITCODE} -o linked.bc
    COMMAND heddle-pack-library linked.bc -o "${output}"
    DEPENDS ${modules} ${ARG_BITCODE} heddle-pack-library VERBATIM)
  add_custom_target(heddle-${family}-library ALL DEPENDS "${output}")
endfunction()
