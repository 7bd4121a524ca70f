"""The one chart stack, for the testbed, the lessons and Play.

A chart with two axes is a `banditlab.plot.Plot`, plain data, which `painting` draws. A
`canvas.ChartWidget` shows one, and `export` saves or copies it.

Lengths are in units: the painter is scaled by the theme. Only `interactive` needs pyqtgraph.
"""
