<?xml version="1.0"?><map tileWidth="16"><layer name="sky"><data>1,2</data></layer><layer name="ground"/></map>
