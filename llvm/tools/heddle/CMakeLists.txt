add_executable(heddle Compile.cpp Extract.cpp Input.cpp Inspect.cpp Machine.cpp
  Main.cpp Occupancy.cpp)
heddle_use_llvm(heddle)
target_link_libraries(heddle PRIVATE HeddleAPI HeddleBackends)
heddle_install(runtime heddle)
