var r = layer('a').sourceRectAtTime(time, true); [r.left + r.width, r.top + r.height]
