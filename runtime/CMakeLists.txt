add_subdirectory(Backend)

file(GLOB sources CONFIGURE_DEPENDS API/*.cpp Core/*.cpp Driver/*.cpp)
add_library(heddle-runtime SHARED ${sources})
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
set_target_properties(heddle-runtime PROPERTIES
  OUTPUT_NAME heddle SOVERSION 1 LINK_DEPENDS "${exports}")
target_include_directories(heddle-runtime SYSTEM PRIVATE
  "${PROJECT_SOURCE_DIR}/clang/Headers")
target_link_libraries(heddle-runtime PRIVATE HeddleBackends)
target_compile_options(heddle-runtime PRIVATE -ftls-model=initial-exec)
target_precompile_headers(heddle-runtime PRIVATE
  <algorithm> <atomic> <deque> <functional> <map> <memory> <mutex> <optional>
  <shared_mutex> <span> <string> <unordered_map> <variant> <vector>)
# The library is never unloaded, since its threads and exit handler outlive any
# one user.
target_link_options(heddle-runtime PRIVATE
  "LINKER:--version-script=${exports},-Bsymbolic-functions,-z,nodelete")
heddle_install(runtime heddle-runtime)

# AddressSanitizer follows frame pointers from an allocation to its caller.
set_property(SOURCE API/Memory.cpp API/Pools.cpp Core/Buffer.cpp Core/Memory.cpp
    Core/Pool.cpp CPU/Device.cpp CPU/Memory.cpp
  DIRECTORY . Backend APPEND PROPERTY COMPILE_OPTIONS -fno-omit-frame-pointer)

add_subdirectory(Libraries)
