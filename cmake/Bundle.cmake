# Runs during an install: copies other projects' files into the toolkit, with
# their licences.

cmake_policy(VERSION 3.25)
set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
# The files whose licences are needed.
set(originals)

function(copy original path)
  # It may be a link into the system, from an install that was not a bundle.
  file(REMOVE "${prefix}/${path}")
  file(COPY_FILE "${original}" "${prefix}/${path}")
endfunction()

# bundle(<path> <original> [<pattern>...])
function(bundle path original)
  message(STATUS "Bundling: ${prefix}/${path}")
  if(IS_DIRECTORY "${original}")
    if(NOT ARGN)
      set(ARGN *)
    endif()
    list(TRANSFORM ARGN PREPEND "${original}/")
    file(GLOB_RECURSE names RELATIVE "${original}" ${ARGN})
    file(REMOVE_RECURSE "${prefix}/${path}")
    foreach(name ${names})
      cmake_path(GET name PARENT_PATH folder)
      file(MAKE_DIRECTORY "${prefix}/${path}/${folder}")
      copy("${original}/${name}" "${path}/${name}")
      list(APPEND originals "${original}/${name}")
    endforeach()
  else()
    cmake_path(GET path PARENT_PATH folder)
    file(MAKE_DIRECTORY "${prefix}/${folder}")
    copy("${original}" "${path}")
    list(APPEND originals "${original}")
  endif()
  return(PROPAGATE originals)
endfunction()

# Sets <result> to the paths of the libraries that the binaries load, apart from
# Heddle's own, and the C and C++ libraries, which every system has.
function(find_libraries result)
  set(libraries)
  foreach(binary ${ARGN})
    execute_process(COMMAND env -u LD_LIBRARY_PATH -u LD_PRELOAD ldd "${binary}"
      OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "=> [^\n]+ \\(0x" paths "${listing}")
    list(APPEND libraries ${paths})
  endforeach()
  list(TRANSFORM libraries REPLACE "^=> (.+) \\(0x$" "\\1")
  list(FILTER libraries EXCLUDE REGEX
    "/lib(c|dl|gcc_s|heddle[^/]*|m|pthread|rt|stdc\\+\\+)\\.so[.0-9]*$")
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# bundle_libraries(<folder> <binaries> <others>): copies the libraries that the
# binaries need, unless the others, from another package, need them too.
function(bundle_libraries folder binaries others)
  find_libraries(libraries ${binaries})
  find_libraries(done ${others})
  list(TRANSFORM done REPLACE ".*/" "")
  foreach(library ${libraries})
    cmake_path(GET library FILENAME name)
    if(name IN_LIST done)
      continue()
    endif()
    list(APPEND done ${name})
    if(NOT library IN_LIST originals)
      bundle("${folder}/${name}" "${library}")
    endif()
    # One that needs another must look beside itself. LLVM's already do.
    find_libraries(needs "${library}")
    if(needs AND NOT name MATCHES "^lib(LLVM|clang)")
      execute_process(COMMAND_ERROR_IS_FATAL ANY
        COMMAND patchelf --set-rpath $ORIGIN "${prefix}/${folder}/${name}")
    endif()
  endforeach()
  return(PROPAGATE originals)
endfunction()

# Copies the licences of the originals, each of which is in one of Debian's
# packages or in a prefix that utils/install-deps has made.
function(bundle_licences folder)
  set(patterns)
  set(folders)
  foreach(original ${originals})
    cmake_path(GET original PARENT_PATH parent)
    # One file speaks for the headers that lie beside it.
    if(parent IN_LIST folders AND NOT original MATCHES "\\.(a|so[.0-9]*)$")
      continue()
    endif()
    list(APPEND folders "${parent}")
    file(REAL_PATH "${original}" original)
    string(REGEX REPLACE "/(include|lib)/.*" "" root "${original}")
    if(EXISTS "${root}/conda-meta")
      file(COPY "${root}/share/licenses/" DESTINATION "${prefix}/${folder}")
    else()
      # Debian may list a file under /lib or under /usr/lib.
      string(REGEX REPLACE "^/usr" "*" pattern "${original}")
      list(APPEND patterns "${pattern}")
    endif()
  endforeach()

  execute_process(COMMAND dpkg-query --search ${patterns}
    OUTPUT_VARIABLE listing RESULT_VARIABLE failure)
  if(failure)
    message(FATAL_ERROR "Cannot find the licence of every bundled file. Bundle "
      "on Debian after utils/build, or configure with -DHEDDLE_BUNDLE=OFF.")
  endif()
  string(REGEX REPLACE "[:,][^\n]*\n" ";" packages "${listing}")
  list(REMOVE_DUPLICATES packages)
  foreach(package ${packages})
    file(MAKE_DIRECTORY "${prefix}/${folder}/${package}")
    copy("/usr/share/doc/${package}/copyright" "${folder}/${package}/copyright")
  endforeach()
  # Those refer to these for the full texts.
  file(COPY /usr/share/common-licenses DESTINATION "${prefix}/${folder}")
endfunction()
