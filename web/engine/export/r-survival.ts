// An R script that fits the same Cox models with the survival package.
import type { Analysis } from '../analysis/analysis.ts';
import { VERSION } from '../base/version.ts';
import { labels } from './r-model.ts';
import { literal, numbers } from './r-syntax.ts';

export function survivalScript({ core, design, description }: Analysis): string {
  const { followUp, factors, covariates, strata, subject } = core.survivalDesign(design);
  const columns = [
    `time = ${numbers(followUp.time)}`,
    `event = ${numbers(followUp.event)}`,
    `stratum = ${strata ? labels(strata) : '1'}`,
    ...factors.map((factor, i) => `term${i + 1} = ${labels(factor)}`),
    ...covariates.map(({ values }, i) => `term${factors.length + i + 1} = ${numbers(values)}`),
  ];
  return `# Reproduces the Cox regression of foldrank ${VERSION} with the survival package.
# In the folder that holds values.tsv, run: Rscript analysis.R
library(survival)

message(${literal(description.sentence)})
table <- read.delim("values.tsv", colClasses = c("character", rep("numeric", ${description.samples.length})),
                    na.strings = character(), encoding = "UTF-8")

# One row for each column of values.tsv.
samples <- data.frame(
  ${columns.join(',\n  ')})
subject <- ${subject ? labels(subject) : 'rep(NA, nrow(samples))'}
used <- complete.cases(samples)
values <- as.matrix(table[-1])[, used, drop = FALSE]
subject <- ifelse(is.na(subject), seq_along(subject), paste("of", subject))[used]
samples <- samples[used, ]
terms <- Filter(function(term) length(unique(term)) > 1, samples[grepl("^term", names(samples))])
others <- if (ncol(terms) > 0) model.matrix(~ ., terms)[, -1, drop = FALSE] else matrix(0, nrow(samples), 0)

# A patient has the event once, so the samples of one patient are averaged.
patient <- paste(subject, samples$time, samples$event, samples$stratum)
averaged <- function(x) rowsum(x, patient, reorder = FALSE, na.rm = TRUE) / rowsum(1 * !is.na(x), patient, reorder = FALSE)
values <- averaged(t(values))
others <- averaged(others)
patients <- samples[!duplicated(patient), ]

results <- t(apply(values, 2, function(value) tryCatch({
  fit <- suppressWarnings(coxph(Surv(time, event) ~ cbind(others, value) + strata(stratum), patients, ties = "efron"))
  tail(coef(summary(fit)), 1)[c(1, 4, 5)]
}, error = function(error) rep(NA, 3))))
results <- data.frame(id = table[[1]], log_hr = results[, 1], cox_score = results[, 2], cox_p = results[, 3],
                      cox_fdr = p.adjust(results[, 3], "BH"))
write.table(results[order(results$cox_p), ], "survival.tsv", sep = "\\t", row.names = FALSE, qmethod = "double", fileEncoding = "UTF-8")
message("Wrote survival.tsv")
`;
}
