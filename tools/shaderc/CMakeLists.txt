# Builds the shaderc that ships inside the shaderc-sys crate, several times faster than the crate does.
cmake_minimum_required(VERSION 3.16)
project(moonwake-shaderc)

# The library only ever compiles a few small shaders, so optimising it would never pay back.
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE "-O0 -DNDEBUG -w")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
foreach(option ENABLE_SPVREMAPPER ENABLE_GLSLANG_BINARIES SPIRV_WERROR)
  set(${option} OFF CACHE BOOL "")
endforeach()
foreach(option SHADERC_SKIP_TESTS SHADERC_SKIP_EXAMPLES SPIRV_SKIP_EXECUTABLES)
  set(${option} ON CACHE BOOL "")
endforeach()

add_subdirectory(${SOURCE} source)

# Hundreds of small files spend most of their time parsing these two headers.
target_precompile_headers(SPIRV-Tools-opt PRIVATE ${SOURCE}/spirv-tools/source/opt/pass.h)
target_precompile_headers(SPIRV-Tools-static PRIVATE ${SOURCE}/spirv-tools/source/val/validation_state.h)
