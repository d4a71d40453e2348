# A game whose one file is GAME_SOURCE. It fetches deem if URL and TAG are set, takes it from a folder
# named deem if there is one, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.14)
project(game C)

add_executable(game ${GAME_SOURCE})

if(URL)
  include(FetchContent)
  FetchContent_Declare(deem GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(deem)
  target_link_libraries(game PRIVATE deem::deem)
elseif(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/deem")
  add_subdirectory(deem)
  target_link_libraries(game PRIVATE deem::deem)
else()
  find_package(deem 1.0 REQUIRED)
  target_link_libraries(game PRIVATE deem::deem)
endif()
