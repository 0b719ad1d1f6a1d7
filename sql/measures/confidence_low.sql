-- The lower end of the 95% Wilson interval for confidence.
-- range: 0 to 1
-- independence: none fixed
-- reference: Wilson (1927)
--
-- The product of the two roots is known, which gives this one without a subtraction.
SELECT confidence * n_both / wilson_root
