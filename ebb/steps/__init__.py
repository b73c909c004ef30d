"""The programs that run before and after a ModelTraining's trainer: `python -m ebb.steps setup|result`."""
