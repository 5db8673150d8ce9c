foreach(tool heddle-clang nvcc)
  add_executable(${tool} ${tool}.cpp)
  heddle_use_llvm(${tool})
endforeach()
target_link_libraries(heddle-clang PRIVATE HeddleDriver)
# Not a link to heddle-clang: ccache goes by the name of the file itself.
target_link_libraries(nvcc PRIVATE HeddleNvcc)
add_dependencies(nvcc heddle-clang)

file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
file(CREATE_LINK heddle-clang
  "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/heddle-clang++" SYMBOLIC)
