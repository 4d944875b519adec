"""Webhooks, by the Standard Webhooks spec."""
