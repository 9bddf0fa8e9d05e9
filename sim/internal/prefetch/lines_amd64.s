#include "textflag.h"

// Go has no way to say this but assembly. A cache line has 64 bytes.
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ bytes+8(FP), BX
	PREFETCHT0 (AX)

more:
	PREFETCHT0 -1(AX)(BX*1)
	SUBQ       $64, BX
	JG         more
	RET
