"""The campaign: four worlds of five levels. `levelNN_name.py` is `campaign:NN`."""
