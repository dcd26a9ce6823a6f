# find_package(keybake) gives:
#
#   keybake::runtime    the runtime headers, and libm where it is a library of its own
#
#   keybake_header(<target> <header> [<source>.c] INPUTS <file>... [OPTIONS <word>...])
#       Makes <header> in the build tree, again whenever an input or the tool changes, and lets
#       <target> include it and the runtime. Call it in the folder that defines <target>.
#       With <source>.c, the arrays are defined there, once, and <target> compiles it as C.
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
  # This folder holds nothing else, so a cross compiler does not see the host's own headers.
  set_property(TARGET keybake::runtime PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${_keybake_prefix}/include/keybake")
  # On bare metal UNIX is not set, but GCC and Clang still have a libm. Other compilers have none.
  set(_keybake_compilers "${CMAKE_C_COMPILER_ID}" "${CMAKE_CXX_COMPILER_ID}")
  if(UNIX OR (NOT WIN32 AND _keybake_compilers MATCHES "(^|;)(GNU|Clang)(;|$)"))
    set_property(TARGET keybake::runtime PROPERTY INTERFACE_LINK_LIBRARIES m)
  endif()
endif()
unset(_keybake_compilers)
unset(_keybake_prefix)

function(keybake_header target header)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "INPUTS;OPTIONS")
  if(NOT ARG_INPUTS OR NOT "${ARG_UNPARSED_ARGUMENTS}" MATCHES "^([^;]+\\.c)?$")
    message(FATAL_ERROR "usage: keybake_header(<target> <header> [<source>.c] INPUTS <file>... [OPTIONS <word>...])")
  endif()
  if(ARG_UNPARSED_ARGUMENTS AND NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "nothing would compile ${ARG_UNPARSED_ARGUMENTS}; add C to the languages in project()")
  endif()
  set(inputs)
  foreach(input IN LISTS ARG_INPUTS)
    get_filename_component(input "${input}" ABSOLUTE)
    list(APPEND inputs "${input}")
  endforeach()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/keybake/${target}")
  set(outputs)
  set(parents)
  set(words)
  foreach(name "${header}" ${ARG_UNPARSED_ARGUMENTS})
    get_filename_component(parent "${folder}/${name}" DIRECTORY)
    list(APPEND outputs "${folder}/${name}")
    list(APPEND parents "${parent}")
    list(APPEND words --output "${folder}/${name}")
  endforeach()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E make_directory ${parents}
    COMMAND "${KEYBAKE_EXECUTABLE}" ${ARG_OPTIONS} ${words} ${inputs}
    DEPENDS ${inputs} "${KEYBAKE_EXECUTABLE}"
    COMMENT "Baking ${header}"
    VERBATIM)
  target_sources(${target} PRIVATE ${outputs})
  target_include_directories(${target} PRIVATE "${folder}")
  # Unlike target_link_libraries, this mixes with either of that command's signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES keybake::runtime)
endfunction()
