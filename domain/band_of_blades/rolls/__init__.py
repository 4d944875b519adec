"""This package holds the rules of rolling: pools, results, consequences and resistance."""
