# A toolchain file for bare-metal Arm. Name the processor with -DCMAKE_C_FLAGS="-mcpu=... -mthumb".
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
# A program cannot link without its startup code, so CMake must not try one.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
