"""Holds the rules of rolling: pools, assessments, consequences and resistance."""
