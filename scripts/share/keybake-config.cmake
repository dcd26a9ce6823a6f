# find_package(keybake) gives:
#
#   keybake::runtime    the runtime headers, and libm where it is a library of its own
#
#   keybake_header(<target> <header> INPUTS <file>... [OPTIONS <word>...])
#       Makes <header> in the build tree, again whenever an input or the tool changes, and lets
#       <target> include it and the runtime. Call it in the folder that defines <target>.
#
# When cross-compiling, set KEYBAKE_EXECUTABLE to a keybake that runs on the build machine.

get_filename_component(_keybake_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
find_program(KEYBAKE_EXECUTABLE keybake HINTS "${_keybake_prefix}/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT KEYBAKE_EXECUTABLE)
  set(keybake_FOUND FALSE)
  set(keybake_NOT_FOUND_MESSAGE "there is no keybake in ${_keybake_prefix}/bin")
  return()
endif()

if(NOT TARGET keybake::runtime)
  add_library(keybake::runtime INTERFACE IMPORTED)
  set_property(TARGET keybake::runtime PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${_keybake_prefix}/include")
  if(UNIX)
    set_property(TARGET keybake::runtime PROPERTY INTERFACE_LINK_LIBRARIES m)
  endif()
endif()
unset(_keybake_prefix)

function(keybake_header target header)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "INPUTS;OPTIONS")
  if(NOT ARG_INPUTS OR ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: keybake_header(<target> <header> INPUTS <file>... [OPTIONS <word>...])")
  endif()
  set(inputs)
  foreach(input IN LISTS ARG_INPUTS)
    get_filename_component(input "${input}" ABSOLUTE)
    list(APPEND inputs "${input}")
  endforeach()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/keybake/${target}")
  get_filename_component(parent "${folder}/${header}" DIRECTORY)
  add_custom_command(
    OUTPUT "${folder}/${header}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${parent}"
    COMMAND "${KEYBAKE_EXECUTABLE}" ${ARG_OPTIONS} --output "${folder}/${header}" ${inputs}
    DEPENDS ${inputs} "${KEYBAKE_EXECUTABLE}"
    COMMENT "Baking ${header}"
    VERBATIM)
  target_sources(${target} PRIVATE "${folder}/${header}")
  target_include_directories(${target} PRIVATE "${folder}")
  # Unlike target_link_libraries, this mixes with either of that command's signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES keybake::runtime)
endfunction()
