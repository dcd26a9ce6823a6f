/* A way to print, and to stop, on each simulated machine. */
#ifndef TESTS_CHIPS_BOARD_H
#define TESTS_CHIPS_BOARD_H

#include <stdint.h>

#if defined(__AVR__)
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#define board_start() (UCSR0B = 1 << TXEN0)

static void board_put(char c)
{
	loop_until_bit_is_set(UCSR0A, UDRE0);
	UDR0 = c;
}

/* simavr ends when the chip sleeps with interrupts off. */
static void board_stop(void)
{
	cli();
	sleep_mode();
}

#elif defined(__ARM_ARCH_6M__)
enum { SYS_WRITEC = 3, SYS_EXIT = 0x18, APPLICATION_EXIT = 0x20026, STACK_TOP = 0x20004000 };

int main(void);

__attribute__((section(".vectors"), used)) static const struct {
	uint32_t stack;
	int (*reset)(void);
} vectors = {STACK_TOP, main};

static void semihost(uint32_t operation, uint32_t argument)
{
	register uint32_t r0 __asm__("r0") = operation, r1 __asm__("r1") = argument;
	__asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void board_put(char c)
{
	semihost(SYS_WRITEC, (uint32_t)&c);
}

#define board_start()
#define board_stop() semihost(SYS_EXIT, APPLICATION_EXIT)

#elif defined(__SDCC)
/* sz80 takes commands at this address, which chips.sh gives it. It is well below the stack. */
#define SIMULATOR (*(volatile uint8_t *)0xD000)

static void board_put(char c)
{
	SIMULATOR = 'p';
	SIMULATOR = c;
}

#define board_start()
#define board_stop() (SIMULATOR = 's')

#else
#include <stdio.h>

#define board_start()
#define board_put putchar
#define board_stop()
#endif

/* Eight digits, in a time that does not depend on the value. */
static void board_put_hex(uint32_t value)
{
	int shift;
	for (shift = 28; shift >= 0; shift -= 4)
		board_put("0123456789abcdef"[value >> shift & 15]);
}

#endif
