loopOut('pingpong')
