# Rscript bench/questions.R FOLDER: limma's side of questions.ts, for the job that it wrote there.
source(file.path(dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))), "clock.R"))
suppressMessages(library(limma))
folder <- commandArgs(trailingOnly = TRUE)[1]
job <- jsonlite::fromJSON(file.path(folder, "job.json"))
rows <- round(job$features * job$share)
x <- matrix(readBin(file.path(folder, "values"), "double", rows * length(job$group)), rows, byrow = TRUE)
terms <- data.frame(lapply(c(list(group = job$group), job$batches), factor))
design <- model.matrix(~ 0 + ., terms)
contrasts <- rbind(t(job$contrasts), matrix(0, ncol(design) - ncol(job$contrasts), nrow(job$contrasts)))

start <- now()
correlation <- if (!is.null(job$subject)) duplicateCorrelation(x, design, block = job$subject)$consensus.correlation
fit <- if (is.null(job$subject)) lmFit(x, design) else lmFit(x, design, block = job$subject, correlation = correlation)
fit <- eBayes(contrasts.fit(fit, contrasts))
tables <- lapply(seq_len(ncol(contrasts)), function(k) topTable(fit, coef = k, number = Inf, confint = TRUE))
seconds <- (now() - start) / job$share
check <- if (job$share == 1) sum(abs(fit$t)) else NA
cat(jsonlite::toJSON(list(seconds = seconds, extrapolated = job$share < 1, check = check), auto_unbox = TRUE, digits = NA, na = "null"))
