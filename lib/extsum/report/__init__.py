"""Tables, figures and pages. Each function takes data and returns something Jupyter displays."""
