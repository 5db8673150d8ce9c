foreach(tool heddle-clang nvcc)
  add_executable(${tool} ${tool}.cpp)
  heddle_use_llvm(${tool})
endforeach()
target_link_libraries(heddle-clang PRIVATE HeddleDriver)
# Not a link to heddle-clang: ccache goes by the name of the file itself.
target_link_libraries(nvcc PRIVATE HeddleNvcc)
add_dependencies(nvcc heddle-clang)

heddle_install(compiler heddle-clang nvcc)
heddle_add_link(compiler bin/heddle-clang++ heddle-clang)
