"""This package delivers the games' entries to webhooks, following the Standard Webhooks specification."""
