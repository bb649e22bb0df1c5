# R's side of each comparison, by the quickest route known to give foldrank's result.
# A work takes the study, does what is not to be timed, and returns the function that is. That function returns a
# number that foldrank must match, or NA. A work whose "share" is below 1 does only that share of the job.
suppressMessages({ library(data.table); library(limma) })

read_values <- function(study) as.matrix(fread(study$matrix, nThread = 1), rownames = 1)
total <- function(scores) sum(abs(scores), na.rm = TRUE)
with_share <- function(share, run) structure(run, share = share)

# Pairs go through their differences: lmFit with a column for each patient gives the same, far more slowly.
differences <- function(x, study) x[, study$b] - x[, !study$b]
fit <- function(x, study) if (study$paired) lmFit(differences(x, study)) else lmFit(x, cbind(1, study$b))
last <- function(columns) columns[, ncol(columns)]

modt <- function(fitted) last(eBayes(fitted)$t)

ibmt <- function(fitted) {
  d <- fitted$df.residual
  e <- log(fitted$sigma^2) - digamma(d / 2) + log(d / 2)
  trend <- loessFit(e, fitted$Amean, span = 0.3, iterations = 1)$fitted
  d0 <- round(2 * trigammaInverse(mean((e - trend)^2 - trigamma(d / 2))), 1)
  variance <- (d0 * exp(trend + digamma(d0 / 2) - log(d0 / 2)) + d * fitted$sigma^2) / (d0 + d)
  last(fitted$coefficients) / last(fitted$stdev.unscaled) / sqrt(variance)
}

samt <- function(x, study) {
  plain <- samr:::ttest.func(x, study$b + 1)
  plain$numer / (plain$sd + samr:::est.s0(plain$tt, plain$sd)$s0.hat)
}

group_means <- function(x, study) list(a = rowMeans(x[, !study$b]), b = rowMeans(x[, study$b]))
residuals_of <- function(x, study, means) t(x - cbind(means$a, means$b)[, study$b + 1])

shrinkt <- function(x, study, means = group_means(x, study), residuals = residuals_of(x, study, means)) {
  n <- ncol(x)
  variance <- c(corpcor::var.shrink(residuals, verbose = FALSE)) * (n - 1) / (n - 2)
  (means$b - means$a) / sqrt(variance * (1 / sum(study$b) + 1 / sum(!study$b)))
}

comparisons <- function(study) {
  if (study$paired) list(a = which(!study$b), b = which(study$b)) else expand.grid(a = which(!study$b), b = which(study$b))
}

# One ranking serves both directions, and logarithms are looked up.
rank_products <- function(x, pairs) {
  logs <- log(seq_len(2 * nrow(x)) / 2)
  up <- down <- 0
  for (some in split(seq_along(pairs$a), (seq_along(pairs$a) - 1) %/% 20)) {
    ratios <- x[, pairs$b[some], drop = FALSE] - x[, pairs$a[some], drop = FALSE]
    twice <- as.integer(2 * matrixStats::colRanks(ratios, ties.method = "average", preserveShape = TRUE))
    down <- down + .rowSums(logs[twice], nrow(x), length(some))
    up <- up + .rowSums(logs[2L * nrow(x) + 2L - twice], nrow(x), length(some))
  }
  exp(pmin(up, down) / length(pairs$a))
}

ten_aucs <- function(study) {
  x <- read_values(study)
  is_true <- rownames(x) %in% readLines(study$truth)
  fitted <- fit(x, study)
  means <- group_means(x, study)
  ad <- means$b - means$a
  level <- (means$a + means$b) / 2
  linear <- group_means(2^x, study)
  residuals <- residuals_of(x, study, means)
  shrunk <- shrinkt(x, study, means, residuals)
  strengths <- cbind(1 / rank_products(x, comparisons(study)), abs(cbind(
    ad, ad * (level - min(level)) / diff(range(level)), log2(linear$b / linear$a),
    ad / last(fitted$stdev.unscaled) / fitted$sigma, modt(fitted), samt(x, study), shrunk, ibmt(fitted),
    corpcor::crossprod.powcor.shrink(residuals, shrunk, alpha = -1 / 2, verbose = FALSE)
  )))
  ranks <- matrixStats::colRanks(strengths, ties.method = "average", preserveShape = TRUE)
  (colMeans(ranks[is_true, ]) - (sum(is_true) + 1) / 2) / sum(!is_true)
}

from_matrix <- function(score) function(study) {
  x <- read_values(study)
  function() total(score(x, study))
}

unchecked <- function(work) function(study) {
  x <- read_values(study)
  function() { work(x, study); NA }
}

# The two sides agree less closely than the benchmark asks; the tests compare them.
on_counts <- function(test) function(study) {
  counts <- read_values(study)
  kept <- counts[edgeR::filterByExpr(counts, group = study$b), ]
  counted <- edgeR::calcNormFactors(edgeR::DGEList(kept))
  function() { test(counted, cbind(1, study$b)); NA }
}

# sets.txt has a line for each set, of its rows from 0.
on_sets <- function(test, share = 1) function(study) {
  x <- read_values(study)
  lines <- strsplit(readLines(file.path(dirname(study$matrix), "sets.txt")), " ")
  sets <- setNames(lapply(lines, function(line) as.integer(line) + 1L), seq_along(lines))
  sets <- sets[seq(1, length(sets), by = 1 / share)]
  with_share(share, function() test(x, sets, cbind(1, study$b)))
}

# As in foldrank, the path ends once the model has more than 50 features, which spares glmnet its slowest fits.
tuned_net <- function(study, y, family) {
  x <- t(read_values(study))
  function() { suppressWarnings(glmnet::cv.glmnet(x, y, family = family, alpha = 0.5, nfolds = 10, dfmax = 50)); NA }
}

works <- list(
  read = function(study) function() nrow(fread(study$matrix, nThread = 1)),
  read_threads = function(study) function() nrow(fread(study$matrix, nThread = parallel::detectCores())),
  ten = function(study) function() sum(ten_aucs(study)),
  modt = from_matrix(function(x, study) modt(fit(x, study))),
  ibmt = from_matrix(function(x, study) ibmt(fit(x, study))),
  samt = from_matrix(samt),
  shrinkt = from_matrix(shrinkt),

  rp = function(study) {
    x <- read_values(study)
    pairs <- comparisons(study)
    count <- min(length(pairs$a), ceiling(3e7 / nrow(x)))
    share <- count / length(pairs$a)
    with_share(share, function() total(rank_products(x, lapply(pairs, head, count))) * if (share < 1) NA else 1)
  },

  voom = function(study) {
    counts <- read_values(study)
    design <- cbind(1, study$b)
    function() {
      kept <- edgeR::DGEList(counts[edgeR::filterByExpr(counts, group = study$b), ])
      total(modt(lmFit(voom(edgeR::calcNormFactors(kept), design), design)))
    }
  },

  deseq2 = on_counts(function(counted, design) {
    samples <- data.frame(group = factor(design[, 2]))
    DESeq2::results(DESeq2::DESeq(DESeq2::DESeqDataSetFromMatrix(counted$counts, samples, ~group), quiet = TRUE))
  }),
  qlf = on_counts(function(counted, design) {
    edgeR::glmQLFTest(edgeR::glmQLFit(edgeR::estimateDisp(counted, design, tagwise = FALSE), design))
  }),

  # On the features that foldrank's survey uses, which are not all of them in a large study.
  quality = unchecked(function(x, study) {
    variable <- x[head(order(-matrixStats::rowVars(x)), 2000), ]
    eigen(crossprod(variable - rowMeans(variable)), symmetric = TRUE)
    some <- x[seq(1, nrow(x), length.out = min(nrow(x), 4e6 %/% ncol(x))), ]
    cor(some)
    matrixStats::colQuantiles(some)
    matrixStats::colQuantiles(some - matrixStats::rowMedians(some))
  }),

  heatmap = function(study) {
    x <- read_values(study)
    strength <- abs(modt(fit(x, study)))
    function() {
      top <- scale(t(x[head(order(-strength), 500), ]))
      hclust(dist(top))
      hclust(dist(t(top)))
      NA
    }
  },

  stability = function(study) {
    x <- read_values(study)
    with_share(4 / 100, function() {
      for (resample in 1:4) {
        half <- c(sample(which(study$b), ncol(x) / 4), sample(which(!study$b), ncol(x) / 4))
        rank(modt(fit(x[, half], list(b = study$b[half], paired = FALSE))))
      }
      NA
    })
  },

  camera = on_sets(function(x, sets, design) sum(camera(x, sets, design)$PValue)),
  fry = on_sets(function(x, sets, design) sum(fry(x, sets, design)$PValue)),
  ssgsea = on_sets(share = 1 / 4, function(x, sets, design) {
    by_name <- lapply(sets, function(set) rownames(x)[set])
    capture.output(GSVA::gsva(x, by_name, method = "ssgsea", verbose = FALSE))
    NA
  }),

  cox = function(study) {
    x <- read_values(study)
    y <- survival::Surv(study$sheet$time, study$sheet$event)
    control <- survival::coxph.control()
    function() total(vapply(seq_len(nrow(x)), function(row) {
      fit <- survival::coxph.fit(matrix(x[row, ]), y, NULL, NULL, NULL, control, NULL, "efron", NULL, resid = FALSE)
      fit$coefficients / sqrt(fit$var[1])
    }, 0))
  },

  net = function(study) tuned_net(study, study$b, "binomial"),
  net_cox = function(study) tuned_net(study, survival::Surv(study$sheet$time, study$sheet$event), "cox"),

  workbench = function(study) with_share(1 / 6, function() 6 * sum(ten_aucs(study))),

  export = function(study) {
    table <- topTable(eBayes(fit(read_values(study), study)), 2, Inf, confint = TRUE)
    table$rank <- seq_len(nrow(table))
    function() { fwrite(table, tempfile(), sep = "\t", row.names = TRUE, nThread = 1); nrow(table) }
  }
)
