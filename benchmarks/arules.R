# Prints the seconds that arules takes to mine a file of baskets once it is read, and the number of rules.
suppressMessages(library(arules))
given <- commandArgs(trailingOnly = TRUE)
baskets <- read.transactions(given[1], sep = "\t", quote = "")
parameter <- list(
  support = (as.numeric(given[2]) - 0.5) / length(baskets),
  confidence = as.numeric(given[3]),
  minlen = 2,
  maxlen = as.integer(given[4]),
  maxtime = 0
)
seconds <- system.time(rules <- suppressWarnings(apriori(baskets, parameter, control = list(verbose = FALSE))))
cat(seconds[["elapsed"]], length(rules))
