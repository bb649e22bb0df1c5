# Writes the page's examples from the R packages that hold them. public/README.md gives their origin.
#   Rscript scripts/examples.R ovarian         needs nanostringr (conda-forge's r-nanostringr)
#   Rscript scripts/examples.R golden-spike    needs st (conda-forge's r-st)
#   Rscript scripts/examples.R leukaemia       needs Debian's r-bioc-all, r-bioc-annotate and r-bioc-org.hs.eg.db

write_tsv <- function(table, example, name) {
  dir.create(file.path("public", example), showWarnings = FALSE)
  path <- file.path("public", example, name)
  connection <- if (endsWith(name, ".gz")) gzfile(path, "wb", compression = 9) else file(path, "wb")
  on.exit(close(connection))
  write.table(table, connection, sep = "\t", quote = FALSE, row.names = FALSE, col.names = ncol(table) > 1)
}

# Each tumour was run on both code sets, under the same number.
ovarian <- function(example) {
  data(ovd.r, expQC, package = "nanostringr", envir = environment())
  counts <- ovd.r[-(1:3)]
  lanes <- expQC[match(names(counts), expQC$sampleID), ]
  write_tsv(data.frame(CodeClass = ovd.r$Code.Class, Name = trimws(ovd.r$Name), counts), example, "matrix.tsv.gz")
  write_tsv(with(lanes, data.frame(sample = sampleID, group = revHist, specimen = sub("CS._", "T", sampleID),
                                   codeset = geneRLF, fov_count = fov.count, fov_counted = fov.counted,
                                   binding_density = binding.density)), example, "samples.tsv")
}

golden_spike <- function(example) {
  data(choedata, package = "st", envir = environment())
  values <- round(t(choe2.mat), 6)
  rownames(values) <- NULL
  symbols <- ifelse(is.na(choe2.symbol.name), "", choe2.symbol.name)
  write_tsv(data.frame(id = choe2.probe.name, symbol = symbols, values), example, "matrix.tsv.gz")
  write_tsv(data.frame(sample = colnames(values), group = c("control", "spiked")[choe2.L]), example, "samples.tsv")
  write_tsv(data.frame(choe2.probe.name[choe2.degenes]), example, "true.txt")
}

# The first 24 B-cell patients of each kind whose age and sex are recorded.
leukaemia <- function(example) {
  suppressMessages(library(Biobase))
  data(ALL, package = "ALL", envir = environment())
  patients <- pData(ALL)
  eligible <- startsWith(as.character(patients$BT), "B") & !is.na(patients$age) & !is.na(patients$sex)
  chosen <- unlist(lapply(c("NEG", "BCR/ABL"), function(kind) head(which(eligible & patients$mol.biol == kind), 24)))
  values <- round(exprs(ALL)[, chosen], 2)
  data(hgu95All, package = "annotate", envir = environment())
  entrez <- as.character(unlist(mget(rownames(values), hgu95All, ifnotfound = NA)))
  symbols <- with(AnnotationDbi::toTable(org.Hs.eg.db::org.Hs.egSYMBOL), symbol[match(entrez, gene_id)])
  symbols[is.na(symbols)] <- ""
  write_tsv(data.frame(id = rownames(values), symbol = symbols, values, check.names = FALSE), example, "matrix.tsv.gz")
  sheet <- with(patients[chosen, ], data.frame(sample = colnames(values), group = mol.biol, sex, age))
  write_tsv(sheet, example, "samples.tsv")
}

for (example in commandArgs(trailingOnly = TRUE)) get(chartr("-", "_", example))(example)
