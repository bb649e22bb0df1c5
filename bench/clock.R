# Seconds on the clock that measure.ts uses.
now <- function() if (nzchar(Sys.getenv("BENCH_PROCESSOR_TIME"))) sum(proc.time()[1:2]) else as.numeric(Sys.time())
