thisComp.layer('a').content(1).content(1).path.pointOnPath(time * 3, 0.1)
