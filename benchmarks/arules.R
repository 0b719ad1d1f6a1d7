# Prints the seconds that arules takes from a Parquet file to its rules, and the number of rules.
suppressMessages({
  library(arules)
  library(nanoparquet)
})
given <- commandArgs(trailingOnly = TRUE)
numbered <- function(keys) match(keys, unique(keys))
seconds <- system.time({
  lines <- read_parquet(given[1], col_select = given[2:3])
  cells <- Matrix::sparseMatrix(i = numbered(lines[[given[3]]]), j = numbered(lines[[given[2]]]))
  baskets <- as(cells, "transactions")
  parameter <- list(
    support = (as.numeric(given[4]) - 0.5) / length(baskets),
    confidence = as.numeric(given[5]),
    minlen = 2,
    maxlen = as.integer(given[6]),
    maxtime = 0
  )
  rules <- suppressWarnings(apriori(baskets, parameter, control = list(verbose = FALSE)))
})
cat(seconds[["elapsed"]], length(rules))
