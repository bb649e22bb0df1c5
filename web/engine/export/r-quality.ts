// The R script that works out afresh the measures of the samples, what drives their variation, and what the model
// learnt of them: their weights and the hidden factors.
import type { Analysis } from '../analysis/analysis.ts';
import { VERSION } from '../base/version.ts';
import { sexRows } from '../doubts/sex.ts';
import { libraryRows } from '../quality/libraries.ts';
import { codesOf, tracksOf } from '../quality/tracks.ts';
import { modelInR, valuesInR } from './r-model.ts';
import { literal, numbers, rowsInR, SAVE, vector } from './r-syntax.ts';

const HELPERS = `${SAVE}
most_variable <- function(values, most) {
  variances <- ifelse(rowMeans(is.na(values)) > 0.5, NA, apply(values, 1, var, na.rm = TRUE))
  head(intersect(order(-variances), which(variances > 0)), most)
}
components <- function(rows) {
  centred <- rows - rowMeans(rows, na.rm = TRUE)
  prcomp(t(replace(centred, is.na(centred), 0)), center = FALSE)
}`;

async function libraries({ dataset, prepared }: Analysis): Promise<string> {
  const shares = Object.entries(await libraryRows(dataset, prepared)).flatMap(([name, rows]) =>
    rows.length > 0
      ? `measures$${name}_share <- colSums(counts[${rowsInR(rows)}, , drop = FALSE]) / colSums(counts)\n`
      : [],
  );
  return `counts <- values
libraries <- edgeR::calcNormFactors(edgeR::DGEList(counts))
values <- unname(edgeR::cpm(libraries, log = TRUE))
measures$library_size <- colSums(counts)
measures$detected <- colSums(counts > 0)
measures$top_share <- apply(counts, 2, function(own) sum(head(sort(own, TRUE), 50)) / sum(own))
${shares.join('')}`;
}

async function sexGenes({ dataset, prepared }: Analysis): Promise<string> {
  const genes = Object.entries(await sexRows(dataset, prepared));
  if (genes.some(([, rows]) => rows.length === 0)) return '';
  const levels = genes.map(
    ([name, rows]) => `measures$${name} <- colMeans(values[${rowsInR(rows)}, , drop = FALSE], na.rm = TRUE)\n`,
  );
  return `# A sample is female where XIST is high and the Y genes are low, and male where it is the other way round.\n${levels.join('')}`;
}

function drivers({ study, comparison, prepared }: Analysis): string {
  const tracks = tracksOf(
    { sheet: study.description.sheet, grouping: comparison.grouping, comparison },
    prepared.description.samples,
  );
  const columns = tracks.map((track) =>
    track.numbers ? numbers(track.numbers) : `factor(${numbers(codesOf(track))})`,
  );
  return `# What drives the variation: the adjusted R-squared of each column and measure with the first six components.
found <- components(values[most_variable(values, 2000), , drop = FALSE])
shares <- found$sdev^2 / sum(found$sdev^2)
leading <- head(which(shares > 1e-12), 6)
sheet <- setNames(list(${columns.join(',\n  ')}), as.character(${vector(tracks.map(({ name }) => literal(name)))}))
candidates <- c(sheet, lapply(setNames(nm = names(measures)[-1]), function(name) if (name == "library_size") log(measures[[name]]) else measures[[name]]))
explained <- do.call(rbind, lapply(candidates, function(column) sapply(leading, function(k) {
  if (length(unique(na.omit(column))) < 2) NA else max(0, summary(lm(found$x[, k] ~ column))$adj.r.squared)
})))
colnames(explained) <- paste0("pc", leading)
drivers <- data.frame(name = names(candidates), share = c(explained %*% shares[leading]), explained, row.names = NULL)
save(drivers[order(-drivers$share, na.last = NA), ], "drivers.tsv")
`;
}

const FROM_UNCHANGED = `chosen <- by_unit(most_variable(values, 4000))
compared <- mean_of(groups)
factors <- leading_of(residuals_under(chosen, cbind(compared, known)))
# Again and again, from the features that show no change once the last estimate is allowed for.
for (round in 1:6) {
  full <- suppressWarnings(lmFit(chosen, independent(cbind(compared, known, factors))))
  without <- suppressWarnings(lmFit(chosen, independent(cbind(known, factors))))
  df <- without$df.residual - full$df.residual
  f <- (without$sigma^2 * without$df.residual / full$sigma^2 - full$df.residual) / df
  changed <- pf(f, df, full$df.residual, lower.tail = FALSE) < 0.05
  factors <- leading_of(residuals_under(chosen, known)[!changed %in% TRUE, , drop = FALSE])
}`;

function hiddenFactors({ fitted: { hidden }, design }: Analysis): string {
  if (!hidden?.factors.length) return '';
  const count = hidden.factors.length;
  const names = hidden.factors.map((_, k) => `"covariate${design.covariates.length - count + k + 1}"`);
  return `
# The hidden factors, which are the model's last covariates. The sign of each is arbitrary.
# A subject's repeats are averaged, and subjects that are mostly in several groups are allowed for as pairs are.
unit <- if (is.null(subject)) seq_len(sum(used)) else as.integer(factor(paste(subject, samples$group, samples[["trend"]])))
mean_of <- function(columns) rowsum(columns, unit, na.rm = TRUE) / rowsum(1 * !is.na(columns), unit)
by_unit <- function(rows) t(mean_of(t(values[rows, used, drop = FALSE])))
are_paired <- !is.null(subject) && mean(tapply(unit, subject, function(own) any(own != own[1]))) > 0.5
known <- mean_of(cbind(rep(1, sum(used)), others[, !colnames(others) %in% ${vector(names)}, drop = FALSE],
                       if (are_paired) outer(subject, unique(subject), "==")))
residuals_under <- function(rows, terms) t(apply(rows, 1, function(row) {
  present <- !is.na(row)
  if (any(present)) replace(row, present, lm.fit(terms[present, , drop = FALSE], row[present])$residuals) else row
}))
leading_of <- function(rows) components(rows)$x[, 1:${count}, drop = FALSE]
${hidden.controls.length > 0 ? `factors <- leading_of(residuals_under(by_unit(${rowsInR(hidden.controls)}), known))` : FROM_UNCHANGED}
measures[used, paste0("hidden", 1:${count})] <- factors[unit, ]
`;
}

const TOLD_APART = `# The contrasts of the samples' log variances that the design can tell. It cannot tell which of a pair is the noisier.
free <- diag(sum(used)) - tcrossprod(qr.Q(qr(design)))
information <- eigen(free^2 - tcrossprod(diag(free)) / sum(diag(free)), symmetric = TRUE)
told <- information$vectors[, information$values > 0.02, drop = FALSE]`;

const WITH_GAPS = `# arrayWeights(method = "reml") would leave out every feature with a missing value.
weights_with_gaps <- function(rows) {
  w <- rep(1, ncol(rows))
  for (round in 1:200) {
    score <- 10 * (w - 1)
    size <- 10 * w
    for (i in which(rowSums(!is.na(rows)) > 2)) {
      has <- !is.na(rows[i, ])
      fit <- lm.wfit(design[has, , drop = FALSE], rows[i, has], w[has])
      squares <- w[has] * fit$residuals^2
      if (fit$df.residual < 2 || sum(squares) < 1e-15 * fit$df.residual) next
      left <- 1 - hat(fit$qr)
      score[has] <- score[has] + squares / sum(squares) * fit$df.residual - left
      size[has] <- size[has] + left
    }
    step <- drop(told %*% solve(crossprod(told, size * told), crossprod(told, score)))
    w <- w * exp(-step / max(1, abs(step)))
    if (max(abs(step)) < 1e-8) break
  }
  w
}`;

function sampleWeights({ fitted, prepared }: Analysis): string {
  // limma has no weights for counts that are compared at equal depth, and never holds its own back.
  if (fitted.weighting?.kind !== 'samples' || fitted.depth || fitted.weighting.finding.facts?.wereHeldBack) return '';
  if (prepared.counts)
    return `
${TOLD_APART}
# limma's default for counts takes a step after each gene, and so depends on their order.
measures[used, "weight"] <- voomWithQualityWeights(libraries[, used], design, var.design = told, method = "reml", tol = 1e-18)$targets$sample.weights
`;
  return `
${TOLD_APART}
${WITH_GAPS}
measures[used, "weight"] <- if (anyNA(values[, used])) weights_with_gaps(values[, used]) else arrayWeights(values[, used], design)
`;
}

export async function qualityScriptFiles(analysis: Analysis): Promise<Record<string, string>> {
  if (analysis.comparison.survival) return {};
  const script = `# Reproduces the measures of quality of foldrank ${VERSION}. In the folder that holds values.tsv, run: Rscript quality.R
library(limma)

${valuesInR(analysis)}
${HELPERS}

measures <- data.frame(sample = ${vector(analysis.description.samples.map(literal))})
${analysis.prepared.counts ? await libraries(analysis) : ''}measures$missing_share <- colMeans(is.na(values))
measures$rle_iqr <- apply(values - apply(values, 1, median, na.rm = TRUE), 2, IQR, na.rm = TRUE)

${drivers(analysis)}
${await sexGenes(analysis)}
${modelInR(analysis)}${hiddenFactors(analysis)}${sampleWeights(analysis)}save(measures, "quality.tsv")
`;
  return { 'quality.R': script };
}
