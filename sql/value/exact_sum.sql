-- The value of a group of lines. A sum of doubles would differ in its last digits from run to run.
sum(CAST(line.value AS DECIMAL(28, 9)))
