# Adds to the Debian packages their only files outside /opt/heddle. There is no
# link for nvcc or for a library of NVIDIA's name, which a system may have.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

function(link component folder file)
  cmake_path(GET file FILENAME name)
  set(folder "${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/${folder}")
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "/opt/heddle/${file}" "${folder}/${name}" SYMBOLIC)
endfunction()

link(runtime bin bin/heddle)
link(runtime lib/x86_64-linux-gnu lib/libheddle.so.1)
link(runtime share/doc share/doc/heddle)
link(compiler bin bin/heddle-clang)
link(compiler bin bin/heddle-clang++)
