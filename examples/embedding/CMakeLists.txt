cmake_minimum_required(VERSION 3.16)
project(EmbeddingHeddle LANGUAGES CXX)

find_package(Heddle REQUIRED)

add_executable(make-fat-binary make-fat-binary.cpp)
target_compile_features(make-fat-binary PRIVATE cxx_std_17)
target_link_libraries(make-fat-binary PRIVATE Heddle::Compiler)
