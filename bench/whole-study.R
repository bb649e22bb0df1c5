# Rscript bench/whole-study.R MATRIX FOLDER: R's side of whole-study.ts. A PDF of base plots stands for the report.
suppressMessages({ library(data.table); library(edgeR) })
arguments <- commandArgs(trailingOnly = TRUE)
at <- function(name) file.path(arguments[2], name)
counts <- as.matrix(fread(arguments[1]), rownames = 1)
group <- factor(fread(at("samples.tsv"))$group)
design <- model.matrix(~group)
values <- voom(calcNormFactors(DGEList(counts[filterByExpr(counts, group = group), ])), design)
fit <- eBayes(lmFit(values, design))
sets <- ids2indices(lapply(strsplit(readLines(at("sets.gmt")), "\t"), tail, -2), rownames(values))

pdf(at("report.pdf"))
variable <- values$E[head(order(-matrixStats::rowVars(values$E)), 2000), ]
plot(prcomp(t(variable))$x, col = group)
image(cor(values$E))
boxplot(values$E, outline = FALSE)
for (comparison in 2:ncol(design)) {
  table <- topTable(fit, comparison, Inf, confint = TRUE)
  fwrite(table, sep = "\t", row.names = TRUE)
  fwrite(camera(values, sets, design, comparison), at("sets.tsv"), append = TRUE)
  volcanoplot(fit, comparison)
  hist(table$P.Value)
  heatmap(values$E[head(rownames(table), 50), ])
}
invisible(dev.off())
