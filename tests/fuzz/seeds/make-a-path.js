var p = layer('b').mask(1).maskPath, v = p.points(); v[0] = layer('b').position; createPath(v, p.inTangents(), [], p.isClosed())
