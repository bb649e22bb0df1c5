# Rscript bench/replication.R FILE SHARE: times a loop over rma() on that share of the genes, and prints a Measure.
source(file.path(dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))), "clock.R"))
suppressMessages(library(metafor))
arguments <- commandArgs(trailingOnly = TRUE)
studies <- jsonlite::read_json(arguments[1], simplifyVector = TRUE)
share <- as.numeric(arguments[2])
start <- now()
pooled <- sapply(seq_len(share * ncol(studies$effect)), function(gene) {
  fit <- function(method) rma(studies$effect[, gene], sei = studies$se[, gene], method = method, control = list(maxiter = 1000))
  fit("FE")
  fit("REML")$beta
})
seconds <- (now() - start) / share
cat(jsonlite::toJSON(list(seconds = seconds, extrapolated = TRUE, check = sum(abs(pooled))), auto_unbox = TRUE, digits = NA))
