configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_package(GTest)

# add_heddle_unittest(<name> <source>... LINK <library>...): a GoogleTest
# program, which lit finds and runs.
function(add_heddle_unittest name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${ARG_UNPARSED_ARGUMENTS})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/unit")
  target_compile_options(${name} PRIVATE -O0 -Wno-error)
  target_link_libraries(${name} PRIVATE GTest::gtest_main ${ARG_LINK})
  add_dependencies(test-tools ${name})
endfunction()

# add_heddle_fuzzer(<name> <source>...): a libFuzzer program under sanitizers.
function(add_heddle_fuzzer name)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_compile_options(${name} PRIVATE -O1 -g1 -UNDEBUG ${sanitizers})
  target_link_options(${name} PRIVATE ${sanitizers})
  # Its sources are those of a library, which the linter already sees.
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

if(GTest_FOUND)
  configure_file(unit/lit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)
  file(GLOB suites CONFIGURE_DEPENDS unit/*/CMakeLists.txt)
  foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    add_subdirectory("${folder}" "${PROJECT_BINARY_DIR}/unit-build/${name}")
  endforeach()
endif()
