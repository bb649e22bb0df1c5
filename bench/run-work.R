# Rscript bench/run-work.R WORK FOLDER: times one of works.R as run-work.ts does, and prints the same JSON.
source(file.path(dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))), "clock.R"))
arguments <- commandArgs(trailingOnly = TRUE)
source(file.path(dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))), "works.R"))
sheet <- read.delim(file.path(arguments[2], "samples.tsv"))
study <- list(matrix = file.path(arguments[2], "matrix.tsv"), truth = file.path(arguments[2], "true.txt"),
              b = sheet$group == "tumour", paired = !is.null(sheet$patient), sheet = sheet)

# Loading packages is not timed.
packages <- list(ten = c("samr", "corpcor"), workbench = c("samr", "corpcor"), samt = "samr", voom = "edgeR",
                 qlf = "edgeR", deseq2 = c("DESeq2", "edgeR"),
                 ssgsea = "GSVA", cox = "survival", net = "glmnet", net_cox = "glmnet")
for (package in c("matrixStats", packages[[arguments[1]]])) suppressMessages(loadNamespace(package))

run <- works[[arguments[1]]](study)
times <- NULL
while (length(times) < 5 && sum(times) < 2) {
  invisible(gc())
  start <- now()
  check <- run()
  times <- c(times, now() - start)
  if (length(times) == 1) peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
}
share <- c(attr(run, "share"), 1)[1]
cat(jsonlite::toJSON(list(
  seconds = median(times) / share, extrapolated = share < 1, check = check,
  megabytes = as.numeric(gsub("\\D", "", peak)) * 1024 / 1e6
), auto_unbox = TRUE, digits = NA, na = "null"))
