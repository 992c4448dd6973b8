"""Tables with rigid-body dice and life-size hands, for training and benchmarks. The product never imports it.

Lengths are in centimetres, from the middle of the tray's floor: x right, y down the picture, z up.
"""
