cmake_minimum_required(VERSION 3.25)
project(foldrank CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(TOOLCHAIN "" CACHE PATH "The conda environment that holds Eigen, Boost, fast_float and fmt")
option(FUZZ "Build only the parsers, optimised and instrumented for libFuzzer" OFF)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/(bindings|tests|fuzz)/")
if(FUZZ)
  list(FILTER core_sources INCLUDE REGEX "/cpp/(base|read)/")
endif()

add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC cpp)
target_include_directories(core SYSTEM PUBLIC ${TOOLCHAIN}/include/eigen3)
# Searched last, so that the environment's native headers never shadow Emscripten's own.
target_compile_options(core PUBLIC -idirafter${TOOLCHAIN}/include)
set_source_files_properties(cpp/base/write_number.cpp PROPERTIES
  COMPILE_DEFINITIONS "FMT_HEADER_ONLY;FMT_USE_FULL_CACHE_DRAGONBOX=1;FMT_USE_LOCALE=0")
# Ranks, bin edges and tie tests react to the last bit, so multiply-adds are never fused.
target_compile_options(core PUBLIC -ffp-contract=off -Wall -Wextra -Werror)

if(EMSCRIPTEN)
  # Eigen vectorises only when it sees SSE, which Emscripten maps onto WebAssembly SIMD.
  target_compile_options(core PUBLIC -O3 -DNDEBUG -msimd128 -msse4.2 -fwasm-exceptions)
  # For a reproducible build. LLVM nests two try blocks in an order that varies from run to run when a call that
  # it wrongly believes can throw feeds straight into one that can; this call is in every throw.
  target_compile_options(core PUBLIC "SHELL:-mllvm -force-attribute=__cxa_allocate_exception:nounwind")

  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  add_executable(wasm ${binding_sources})
  set_target_properties(wasm PROPERTIES OUTPUT_NAME core)
  target_link_libraries(wasm PRIVATE core embind)
  # Set on the files, since the target's options come before the -O3 that it takes from the core.
  set_source_files_properties(${binding_sources} PROPERTIES COMPILE_OPTIONS -Os)
  # conda-forge's binaryen rejects the flags that Emscripten passes it above -O1.
  # Memory grows by 32 MB at a time. Each growth sets off a garbage collection, which takes time but also frees what
  # reading a file has left behind.
  target_link_options(wasm PRIVATE
    -O1 -msimd128 -fwasm-exceptions --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm
    -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sSTACK_SIZE=1MB
    -sINITIAL_MEMORY=48MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sMEMORY_GROWTH_GEOMETRIC_STEP=1
    -sMEMORY_GROWTH_GEOMETRIC_CAP=32MB)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(core PUBLIC -O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS ${sanitizers})
  target_link_options(core PUBLIC ${sanitizers})

  # The harnesses are declared in every native build, so that clang-tidy finds their flags.
  file(GLOB harnesses CONFIGURE_DEPENDS cpp/fuzz/*.cpp)
  foreach(harness ${harnesses})
    get_filename_component(name ${harness} NAME_WE)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${harness})
    target_link_libraries(fuzz_${name} PRIVATE core -fsanitize=fuzzer)
  endforeach()
  if(FUZZ)
    target_compile_options(core PUBLIC -O1 -fsanitize=fuzzer-no-link)
  endif()

  # One test program for each folder of cpp/tests, so that a folder can be built and run alone.
  find_package(GTest CONFIG REQUIRED PATHS ${TOOLCHAIN} NO_DEFAULT_PATH)
  enable_testing()
  file(GLOB test_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true cpp/tests/*)
  foreach(folder ${test_folders})
    file(GLOB test_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(test_sources)
      get_filename_component(name ${folder} NAME)
      add_executable(test_${name} ${test_sources})
      target_link_libraries(test_${name} PRIVATE core GTest::gtest_main)
      add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
    endif()
  endforeach()
endif()
