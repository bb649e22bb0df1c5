# Rscript bench/rank.R MATRIX SAMPLES: the script that `foldrank rank --methods modt` replaces, on all of fread's threads.
suppressMessages({ library(data.table); library(limma) })
setDTthreads(0)
paths <- commandArgs(trailingOnly = TRUE)
table <- switch(tools::file_ext(paths[1]),
  xlsx = setDT(readxl::read_xlsx(paths[1])),
  gz = fread(cmd = paste("gzip -dc", shQuote(paths[1]))),
  fread(paths[1])
)
x <- as.matrix(table, rownames = 1)
design <- model.matrix(~group, fread(paths[2]))
fwrite(topTable(eBayes(lmFit(x, design)), 2, Inf, confint = TRUE), sep = "\t", row.names = TRUE)
