foreach(folder ABI Support FatBinary Portable PTX Raise OpLibrary Target Compile
    tools/heddle tools/heddle-opt tools/heddle-pack-library)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
