# CPack's settings: a tarball of the whole toolkit, and two Debian packages.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME heddle)
set(CPACK_PACKAGE_CONTACT "The Heddle project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CUDA for AMD GPUs, OpenCL and CPUs")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME heddle-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/DebianPrefix.cmake")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLinks.cmake")
set(CPACK_COMPONENTS_ALL runtime compiler)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS
  "libc6 (>= 2.36), libgcc-s1, libstdc++6 (>= 12)")
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
  "The runtime, its JIT and the CUDA libraries, for programs that Heddle built.")

set(CPACK_DEBIAN_COMPILER_PACKAGE_DEPENDS
  "heddle-runtime (= ${PROJECT_VERSION}), g++")
set(CPACK_DEBIAN_COMPILER_DESCRIPTION
  "The compilers, the headers and the manual. Its nvcc is in /opt/heddle/bin.")

include(CPack)
