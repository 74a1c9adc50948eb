export const MEMORY_MIB = 64;
export const STACK_MIB = 8;
export const SOURCE_MIB = 4;
export const COMPILE_CPU_SECONDS = 60;
