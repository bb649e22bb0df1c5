# Rscript bench/affy.R METHOD CDF CEL...: prints, as JSON, the seconds that affy takes from files to matrix, and the
# mean of the matrix. Starting R and loading its packages are not timed.
source(file.path(dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))), "clock.R"))
suppressMessages({ library(affy); library(makecdfenv) })
arguments <- commandArgs(trailingOnly = TRUE)
cdf <- arguments[2]
cels <- arguments[-(1:2)]

start <- now()
invisible(capture.output({
  layout <- make.cdf.env(basename(cdf), cdf.path = dirname(cdf), verbose = FALSE)
  values <- exprs(switch(arguments[1],
    # just.rma is affy's quickest route, since it never builds an AffyBatch.
    rma = suppressWarnings(just.rma(filenames = cels, cdfname = "layout", verbose = FALSE)),
    mas5 = mas5(ReadAffy(filenames = cels, cdfname = "layout"), verbose = FALSE)
  ))
}))
seconds <- now() - start
cat(jsonlite::toJSON(list(seconds = seconds, check = mean(values)), auto_unbox = TRUE, digits = NA))
