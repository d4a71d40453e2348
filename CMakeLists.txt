# For a game that takes deem in with FetchContent or add_subdirectory. It defines the library
# deem::deem, and nothing else. The project's own build, with the tests and the command, is autotools.
cmake_minimum_required(VERSION 3.14...3.25)

file(STRINGS include/deem/base.h version REGEX "^#define DEEM_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(deem VERSION ${version} LANGUAGES C)

option(deem_OPTIMIZE "Optimize deem in a Debug build too, with GCC or Clang" ON)
set(deem_CJSON_SOURCE "" CACHE PATH "A folder with cJSON.c and cJSON.h, to compile into deem")

add_library(deem)
add_library(deem::deem ALIAS deem)

# Each folder of the library lists its files in a module.mk, one on a line.
file(GLOB modules CONFIGURE_DEPENDS lib/*/module.mk)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
foreach(module IN LISTS modules)
  file(READ "${module}" text)
  string(REGEX MATCHALL "lib/[a-z0-9_/]+\\.[ch]" sources "${text}")
  target_sources(deem PRIVATE ${sources})
endforeach()

target_include_directories(deem PUBLIC include PRIVATE lib)
target_compile_definitions(deem PRIVATE DEEM_BUILDING)
set_target_properties(deem PROPERTIES
  C_STANDARD 11
  C_STANDARD_REQUIRED ON
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden
  DEFINE_SYMBOL DLL_EXPORT
  POSITION_INDEPENDENT_CODE ON)

# These come after the game's own flags, so that no flag of the game's changes the bits of scores.
set(arithmetic "${CMAKE_CURRENT_SOURCE_DIR}/lib/base/arithmetic.h")
if(MSVC)
  target_compile_options(deem PRIVATE /std:c11 /fp:precise "/FI${arithmetic}")
else()
  target_compile_options(deem PRIVATE -ffp-contract=off -fno-fast-math "-include${arithmetic}")
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|[xX]86|AMD64)"
      AND NOT EMSCRIPTEN)
    target_compile_options(deem PRIVATE -msse2 -mfpmath=sse)
  endif()
  if(deem_OPTIMIZE)
    target_compile_options(deem PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O2>)
  endif()
endif()

if(UNIX)
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads)
  target_link_libraries(deem PRIVATE m ${CMAKE_THREAD_LIBS_INIT})
endif()

if(deem_CJSON_SOURCE)
  if(NOT EXISTS "${deem_CJSON_SOURCE}/cJSON.c" OR NOT EXISTS "${deem_CJSON_SOURCE}/cJSON.h")
    message(FATAL_ERROR "deem_CJSON_SOURCE must be the full path of a folder that holds cJSON.c "
      "and cJSON.h, but is \"${deem_CJSON_SOURCE}\".")
  endif()
  target_sources(deem PRIVATE "${deem_CJSON_SOURCE}/cJSON.c")
  target_include_directories(deem PRIVATE "${deem_CJSON_SOURCE}")
  target_compile_definitions(deem PRIVATE CJSON_HIDE_SYMBOLS ENABLE_LOCALES)
else()
  find_path(deem_CJSON_INCLUDE_DIR cJSON.h PATH_SUFFIXES cjson)
  find_library(deem_CJSON_LIBRARY cjson)
  if(NOT deem_CJSON_INCLUDE_DIR OR NOT deem_CJSON_LIBRARY)
    message(FATAL_ERROR "deem needs cJSON. Install it (on Debian, libcjson-dev), or set "
      "deem_CJSON_SOURCE to a folder that holds cJSON.c and cJSON.h.")
  endif()
  target_include_directories(deem SYSTEM PRIVATE "${deem_CJSON_INCLUDE_DIR}")
  target_link_libraries(deem PRIVATE "${deem_CJSON_LIBRARY}")
endif()
