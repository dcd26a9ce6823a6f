/* Plain JavaScript. Each expected text is what Node.js gives for String(eval(source)). */
#include "script_host.h"
#include "test.h"

#include <string.h>

static void gives(const char *source, const char *want)
{
	Mock mock;
	mock_open(&mock);
	mock.source = source;
	if (!mock_run(&mock, "show(eval(source))"))
		ck_abort_msg("%s fails: %s", source, mock.failure.message);
	if (strcmp(mock.shown, want) != 0)
		ck_abort_msg("%s gives %s, not %s", source, mock.shown, want);
	mock_close(&mock);
}

TEST(operators_have_their_precedence)
{
	gives("1 + 2 * 3 - 8 / 4 % 3", "5");
	gives("[2 ** 3 ** 2, 2 ** -1, -7 % 3, 7.5 % -2, 10 - 4 - 3, 48 / 4 / 2]", "512,0.5,-1,1.5,3,6");
	gives("[5 & 3, 5 | 3, 5 ^ 3, ~5, 1 << 31, -9 >> 1, -9 >>> 28, 1 << 33, 2 ** 32 + 5 | 0, -3.9 | "
	      "0]",
	      "1,7,6,-6,-2147483648,-5,15,2,5,-3");
	gives("[1 | 2 & 4, 1 ^ 3 | 1, 6 & 3 ^ 1, 1 + 1 << 2, 1 << 2 < 5, 1 < 2 == true, 2 == 2 & 1, "
	      "1e20 | 0, NaN | 0]",
	      "1,3,3,8,true,true,1,1661992960,0");
	gives("[1 < 2, 2 < 2, 2 <= 2, 3 <= 2, 3 > 2, 2 > 2, 2 >= 2, 1 >= 2, 1 != 2, 1 !== 1]",
	      "true,false,true,false,true,false,true,false,true,false");
	gives("['10' < '9', '10' < 9, 'b' >= 'a', 'a' > 'a', undefined < 1, null >= 0]",
	      "true,false,true,false,false,true");
	gives("[1 == '1', 1 === '1', 0 == '', null == undefined, null === undefined, null == 0, true "
	      "== 1, 'a' != 'a', '1' !== 1]",
	      "true,false,true,true,false,false,true,false,true");
	gives("var a = [1], o = {}, f = x => x; [a == a, a == [2], o === o, o == {}, f == f, a == '1', "
	      "a == 1, Math.sin == Math.cos]",
	      "true,false,true,false,true,true,true,false");
	gives("[0 || 'b', 3 || 4, 0 && 1, 3 && 4, null ?\? 5, 0 ?\? 5, 1 || 0 && 0, !'', !'a', ![], "
	      "!null]",
	      "b,3,0,4,5,0,1,true,false,false,true");
	gives("[true ? 1 : 2, 0 ? 1 : 0 ? 2 : 3, (4, 5), 1?.5:2, void 3 === undefined]",
	      "1,3,5,0.5,true");
	gives("[1 + '2', '3' * '4', '5' - 2, +'0x1f', -'3', +'', +' 7 ', +'7px', true + 1, null + 1, "
	      "undefined + 1, 'a' + [1, 2], 'a' + null]",
	      "12,12,3,31,-3,0,7,NaN,2,1,NaN,a1,2,anull");
	gives("var a = 7; a += 2; a -= 1; a *= 3; a /= 4; a %= 4; a **= 3; a <<= 2; a >>= 1; a |= 3; a "
	      "&= 29; a ^= 6; a",
	      "23");
	gives("var i = 5, a = [1, 2], n = 0; [i++, i, ++i, i--, --i, a[n++] += 10, n, a]",
	      "5,6,7,7,5,11,1,11,2");
	gives("[typeof 1, typeof '', typeof true, typeof [], typeof {}, typeof null, typeof later, "
	      "typeof isNaN, typeof Math, typeof (later = x => x)]",
	      "number,string,boolean,object,object,object,undefined,function,object,function");
	gives("[[] instanceof Array, 1 instanceof Array, ({}) instanceof Object, 1 instanceof Object, "
	      "Error() instanceof Error, ({}) instanceof Error]",
	      "true,false,true,false,true,false");
	gives("var o = {a: 1, c: 3}; ['a' in o, 'b' in o, 1 in [5, 6], 2 in [5, 6], Object.keys(o)]",
	      "true,false,true,false,a,c");
}

TEST(statements_run_as_in_javascript)
{
	gives("var s = 0; for (var i = 0; i < 9; i++) { if (i == 2) continue; if (i == 5) break; s += "
	      "i } [s, i]",
	      "8,5");
	gives("var n = 0; while (n < 50) n = n * 2 + 1; do n++; while (n < 3); n", "64");
	gives("var s = ''; for (var k in {b: 1, 10: 1, a: 1, 2: 1}) s += k + ' '; for (k in [7, 8]) s "
	      "+= [7, 8][k]; s",
	      "2 10 b a 78");
	gives("var s = ''; for (const [a, b] of [[1, 2], [3, 4]]) s += a * b; for (let c of 'xyz') { "
	      "if (c == 'z') break; s += c } s",
	      "212xy");
	gives("[1, 2, 3, '1', 9].map(x => { var s = ''; switch (x) { case 1: s += 'a'; case 2: s += "
	      "'b'; break; default: s += 'd'; case 3: s += 'c' } return s })",
	      "ab,b,c,dc,dc");
	gives("var s = 0; for (var i = 0; i < 4; i++) { switch (i) { case 1: continue; case 2: break } "
	      "s += i } s",
	      "5");
	gives("var s = ''; try { s += 'a'; throw 5 } catch (e) { s += e } finally { s += 'f' } s",
	      "a5f");
	gives("var s = ''; try { try { throw Error('x') } finally { try { throw 1 } catch { s += 'f' } "
	      "} } catch (e) { s += e.message + e } s",
	      "fxError: x");
	gives("function f() { try { return 1 } finally { (() => 3)() } } function g() { try { throw 1 "
	      "} finally { return 2 } } [f(), g()]",
	      "1,2");
	gives("try { try { null.x } catch (e) { throw 'again' } } catch (e) { e }", "again");
	gives("try { 1 } finally { 2 }", "1");
	gives("if (1) { 4 } else { 5 } function f() { 6 } var unused = f()", "4");
}

TEST(variables_have_their_scopes)
{
	gives("let a = 1; { let a = 2; { const b = a; a = b + 5 } } a", "1");
	gives("function f() { var before = x; { var x = 3 } return [before, x, g()]; function g() { "
	      "return 4 } } f()",
	      ",3,4");
	gives("function counter(n) { return () => n++ } var a = counter(5), b = counter(9); a(); [a(), "
	      "b()]",
	      "6,9");
	gives("var f = []; for (let i = 0; i < 3; i++) f.push(() => i); for (var j = 0; j < 2; j++) "
	      "f.push(() => j); for (let k of [7, 8]) f.push(() => k); f.map(g => g())",
	      "0,1,2,2,2,7,8");
	gives("function f() { made = 8 } f(); made", "8");
	gives("const c = 1; try { c = 2 } catch (e) { 'kept ' + c }", "kept 1");
	gives("var down = 2, f = function down(n) { return n ? n * down(n - 1) : 1 }; [f(5), down]",
	      "120,2");
	gives("function f(a, b = a * 2, ...c) { return [a, b, c.length, arguments.length] } [f(1), "
	      "f(1, 5, 6, 7), f(...[2, undefined], 3)].join(' ')",
	      "1,2,0,1 1,5,2,4 2,4,1,3");
	gives("var [a, , b = 4, ...c] = [1, 2, undefined, 5, 6], {x, y: z, w = 9} = {x: 7, y: 8}; [a, "
	      "b] = [b, a]; [a, b, c, x, z, w]",
	      "4,1,5,6,7,8,9");
	gives("var o = {n: 3, f() { return (() => this.n)() }}; [o.f(), o.f.call({n: 4}), o['f'](), "
	      "Math.max.apply(null, [1, 7, 2]), Math.pow.call(0, 2, 5)]",
	      "3,4,3,7,32");
	gives("function P(x) { this.x = x } function Q() { return [2] } var p = new P(6); [p.x, new Q]",
	      "6,2");
	gives("function f(a) { let b = 2; return eval('a * b') } eval('var made = 4'); [f(3), f(5), "
	      "made, eval(7)]",
	      "6,10,4,7");
	gives("var k = 'b', o = {a: 1, 1.5: 2, 'c d': 3, k, if: 4}; o.z = o.if; [Object.keys(o).map(n "
	      "=> n + o[n]), o.hasOwnProperty('z'), o.none]",
	      "a1,1.52,c d3,kb,if4,z4,true,");
}

TEST(text_is_read_as_in_javascript)
{
	gives("[.5, 5., 1e3, 2.5E-2, 0x1F, 0b101, 0o17, 010, 09, 1e999]",
	      "0.5,5,1000,0.025,31,5,15,8,9,Infinity");
	gives("'a\\tb\\x41\\u00e9\\u{1F600}\\uD83D\\uDE00\\'\\q' + \"\\\"'\"", "a\tbAé😀😀'q\"'");
	gives("var n = 2; `a${n + 1}b${`c${{n}.n}`}$`", "a3bc2$");
	gives("var größe = 2, 角度 = 3, $_ = 4; größe * 角度 /* 9 * 8 / 7 */ / $_ // 9", "1.5");
	gives("function unused() { return /[/]\\/'/g } 8 / 2 / 2", "2");
}

TEST(numbers_are_written_as_in_javascript)
{
	gives("[0.1 + 0.2, 1 / 3, -1.5, 100, -0, 1e21, 1e20, 123456789012345680000, 1.5e-7, "
	      "0.000001234, 5e-324, -1 / 0, 0 / 0, 2 ** 53]",
	      "0.30000000000000004,0.3333333333333333,-1.5,100,0,1e+21,100000000000000000000,"
	      "123456789012345680000,1.5e-7,0.000001234,5e-324,-Infinity,NaN,9007199254740992");
	gives("[(2.5).toFixed(), (0.125).toFixed(2), (-1.375).toFixed(2), (1.005).toFixed(2), "
	      "(12.3456).toFixed(3), (7).toFixed(1), (-0.001).toFixed(1), 1e21.toFixed(1)]",
	      "3,0.13,-1.38,1.00,12.346,7.0,-0.0,1e+21");
	gives("[(255).toString(10), (1.5).toString(), true.toString(), (4).valueOf()]",
	      "255,1.5,true,4");
	gives(
	    "[parseInt('12.9px'), parseInt(' -0x1f'), parseInt('101', 2), parseInt('x'), parseInt('1', "
	    "1), parseInt(7.9), parseFloat('-1.5e2x'), parseFloat('a'), parseFloat('Infinity')]",
	    "12,-31,5,NaN,NaN,7,-150,NaN,Infinity");
	gives("[isNaN('a'), isNaN('1'), isFinite(1 / 0), isFinite('2'), Number.isNaN('a'), "
	      "Number.isInteger(2), Number.isInteger(2.5), Number('1e2'), Number(), Number([3]), "
	      "Boolean('0'), String({})]",
	      "true,false,false,true,false,true,false,100,0,3,true,[object Object]");
	gives("[Math.round(2.5), Math.round(-2.5), Math.round(0.49999999999999994), Math.floor(-1.2), "
	      "Math.ceil(1.2), Math.trunc(-1.7), Math.sign(-4), Math.sign(0), Math.abs(-3)]",
	      "3,-2,0,-2,2,-1,-1,0,3");
	gives("[Math.max(1, 9, 2), Math.min(4, -2, 3), Math.max(), Math.min(NaN, 1), Math.hypot(2, 3, "
	      "6), Math.pow(10, 15), Math.cbrt(-27), Math.log2(8), Math.log10(1000), Math.sqrt(6.25)]",
	      "9,-2,-Infinity,NaN,7,1000000000000000,-3,3,3,2.5");
	gives("['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'exp', 'log', 'sinh', 'cosh', "
	      "'tanh'].map(f => Math[f](0.3).toFixed(6))",
	      "0.295520,0.955336,0.309336,0.304693,1.266104,0.291457,1.349859,-1.203973,0.304520,1."
	      "045339,0.291313");
	gives(
	    "[Math.E, Math.LN10, Math.LN2, Math.LOG10E, Math.LOG2E, Math.PI, Math.SQRT1_2, Math.SQRT2]",
	    "2.718281828459045,2.302585092994046,0.6931471805599453,0.4342944819032518,1."
	    "4426950408889634,3.141592653589793,0.7071067811865476,1.4142135623730951");
	gives(
	    "[Number.EPSILON, Number.MAX_SAFE_INTEGER, Number.MAX_VALUE, Number.MIN_VALUE, "
	    "Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY]",
	    "2.220446049250313e-16,9007199254740991,1.7976931348623157e+308,5e-324,-Infinity,Infinity");
}

TEST(arrays_have_their_methods)
{
	gives("var a = [1, 2]; a[4] = 5; var b = [...a]; a.length = 1; [b.length, b, a, a[3], a[-1], "
	      "b[0.5], new Array(3).length, Array(4, 5), Array('3')].join(' ')",
	      "5 1,2,,,5 1    3 4,5 3");
	gives("var a = [1, 2, 3]; [a.push(4, 5), a.pop(), a.shift(), a.unshift(8, 9), a, [].pop(), "
	      "[].shift()].join(' ')",
	      "5 5 1 5 8,9,2,3,4  ");
	gives("var a = [1, 2, 3, 4, 5]; [a.slice(1, -1), a.slice(-2), a.slice(3, 1), a.concat(6, [7, "
	      "[8]]).length, a.join('')].join(' ')",
	      "2,3,4 4,5  8 12345");
	gives("var a = [1, 2, 3, 4, 5]; [a.splice(1, 2, 7, 8, 9), a.join(), a.splice(-2), a.splice(0, "
	      "1), a.splice(), a].join(' ')",
	      "2,3 1,7,8,9,4,5 4,5 1  7,8,9");
	gives("var a = [5, 6, 5, 7]; [a.indexOf(5), a.indexOf(5, 1), a.indexOf('5'), a.includes(5), "
	      "a.includes(8)]",
	      "0,2,-1,true,false");
	gives("var a = [5, 6, 7]; [a.map((x, i) => x * i), a.filter(x => x != 6), a.find(x => x > 5), "
	      "a.findIndex(x => x > 5), a.findIndex(x => 0), a.some(x => x > 6), a.some(x => 0), "
	      "a.every(x => x > 4), a.every(x => x > 5)].join(' ')",
	      "0,6,14 5,7 6 1 -1 true false true false");
	gives("var a = [5, 6, 7], s = 0; a.forEach(x => { s += x; a.pop() }); [s, [1, 2, 3].reduce((t, "
	      "x) => t * 10 + x), [1, 2].reduce((t, x, i) => t - x * i, 9)]",
	      "11,123,7");
	gives("[[10, 9, undefined, 1].sort(), [3, 1, 4, 1.5, 9, 2].sort((a, b) => b - a), ['bb', 'a', "
	      "'aa', 'c'].sort((a, b) => a.length - b.length), [1, 2, 3, 4].reverse()].join(' ')",
	      "1,10,9, 9,4,3,2,1.5,1 a,c,bb,aa 4,3,2,1");
	gives("[[1, 2, 3, 4].fill(0, 1, -1), Array.from('ab'), Array.from({length: 3}, (x, i) => i * "
	      "i), Array.isArray([]), Array.isArray('')].join(' ')",
	      "1,0,0,4 a,b 0,1,4 true false");
}

TEST(texts_have_their_methods)
{
	gives("var s = 'Left arm'; [s.length, s[1], s[8], s.charAt(5), s.charAt(-1), s.charCodeAt(0), "
	      "s.charCodeAt(9), s.slice(-3), s.slice(1, 3), s.substring(4, 1), s.substr(-3, 2), "
	      "s.substr(5)]",
	      "8,e,,a,,76,NaN,arm,ef,eft,ar,arm");
	gives("var s = 'a::b::'; [s.indexOf('::'), s.indexOf('::', 2), s.lastIndexOf('::'), "
	      "s.lastIndexOf(':', 3), s.indexOf('c'), s.includes('a'), s.includes('x'), "
	      "s.startsWith('a:'), s.startsWith('b'), s.endsWith('b::'), s.endsWith('longer than it')]",
	      "1,4,4,2,-1,true,false,true,false,true,false");
	gives("var s = 'a::b::'; [s.split('::').join('|'), s.split('', 2), s.split().length, "
	      "s.replace('::', '-'), s.replaceAll(':', '+'), s.replace('x', 'y')]",
	      "a|b|,a,:,1,a-b::,a++b++,a::b::");
	gives("['[' + ' a b '.trim(), 'ab'.repeat(3), '7'.padStart(4, 'xy'), '7'.padEnd(3), "
	      "'long'.padStart(2), 'ÉaZ Ж['.toLowerCase(), 'éAz ж{'.toUpperCase()]",
	      "[a b,ababab,xyx7,7  ,long,éaz ж[,ÉAZ Ж{");
	gives("var s = '腕😀é 12'; [s.length, s.indexOf('é'), s.slice(1, 3), s.slice(-2), s[3], "
	      "[...s].length]",
	      "7,3,😀,12,é,6");
}

TEST(a_search_passes_over_what_its_callback_adds)
{
	gives("var a = [1, 2]; [a.some(x => a.push(9) > 9 || x == 9), a.length]", "false,4");
}

TEST(elements_that_were_never_set_are_passed_over)
{
	gives(
	    "var a = [], s = ''; a[1] = 5; a[3] = 7; a.forEach((x, i) => s += i); for (var k in a) s "
	    "+= k; [s, a.reduce((t, x) => t + x), a.map(x => 1).join('-'), a.filter(x => true).length]",
	    "1313,12,-1--1,2");
	gives("var a = [, 2]; [a.indexOf(undefined), a.includes(undefined), 0 in a, a.every(x => x), "
	      "a.some(x => !x), a.findIndex(x => !x)]",
	      "-1,true,false,true,false,0");
	gives("var a = Array(2), b = [a[0], a.pop(), a.shift(), ...Array(2)]; for (var x of Array(1)) "
	      "b.push(x); b.map((x, i) => i)",
	      "0,1,2,3,4,5");
	gives("try { Array(2).reduce((t, x) => 1) } catch (e) { 'empty' }", "empty");
}

TEST(odd_operands_and_arguments_follow_javascript)
{
	gives("[{} + 1, 1 + Error('x'), ({}) == '[object Object]', [] == {}, [2] < [10], 'b' > ['a'], "
	      "[2] > 1]",
	      "[object Object]1,1Error: x,true,false,false,true,true");
	gives("[1 / Math.max(-0, 0), 1 / Math.max(0, -0), 1 / Math.min(0, -0), [NaN].includes(NaN), "
	      "[NaN].indexOf(NaN), [NaN].includes(1), [1].includes(NaN)]",
	      "Infinity,Infinity,-Infinity,true,-1,false,false");
	gives("['5'.padStart(3, undefined), Error(undefined).message, Array.from({}).length, "
	      "Array.from({length: 2.5, 0: 7}), [1, 2].find(x => x > 2)].join('|')",
	      "  5||0|7,|");
	gives("['aZ@[`{ÀÖØÞ×腕'.toLowerCase(), 'Az@[`{àöøþ×腕'.toUpperCase(), 'ЀЯ'.toLowerCase(), "
	      "'ѐя'.toUpperCase()]",
	      "az@[`{àöøþ×腕,AZ@[`{ÀÖØÞ×腕,ѐя,ЀЯ");
}

TEST(an_optional_chain_skips_all_the_rest)
{
	gives("var o = {a: {b: 2}, z: null}; [o.a?.b, o.z?.b, o.none?.b.c.d, o?.a.b, o.a?.['b'], "
	      "o.z?.b ?\? 7, o.a?.if, 0?.toFixed(1), ''?.length]",
	      "2,,,2,2,7,,0.0,0");
	gives(
	    "var n = 0, o = null; [o?.[n++], o?.f(n++), o?.(n++), o?.a[n++].b(n++)(n++), o?.a?.b.c, n]",
	    ",,,,,0");
	gives("var o = {n: 3, f() { return this.n }}; [o.f?.(), o?.f(), o?.['f']?.(), (o?.f)(), "
	      "o.g?.(), o.g?.().h]",
	      "3,3,3,3,,");
	gives("var o = {}; [() => o?.a.b, () => (o.a?.b).c, () => o?.f(), () => (o.a?.f)(), () => "
	      "o.a?.b.c, () => 3?.()].map(f => { try { return f() } catch (e) { return e.name } })",
	      "TypeError,TypeError,TypeError,TypeError,,TypeError");
	gives("var o = null, p = {}; [[o?.a].map(x => 1), typeof o?.a.b, o?.a === undefined, p?.new / "
	      "2, 1?.5:2]",
	      "1,undefined,true,NaN,0.5");
}

TEST(objects_spread_and_compute_their_keys)
{
	gives("var k = 'b', o = {z: 1, [k]: 2, [k + 1]: 3, [1 + 1]: 4, [k + 'f']() { return this.z }}; "
	      "[Object.keys(o), o.bf()].join(' ')",
	      "2,z,b,b1,bf 1");
	gives("var o = {b: 1, a: 2}, p = {c: 0, a: 9, ...o, b: 5, ...null, ...undefined, ...7, ...[8, "
	      ", 6], ...'x'}; o.a = 0; Object.entries(p).join(' ')",
	      "0,x 2,6 c,0 a,2 b,5");
	gives("var s = '', f = x => (s += x, x), o = {[f('a')]: f('b'), ...f('c'), [f('d')]: f('e')}, "
	      "{['a']: x} = o; s + x",
	      "abcdeb");
	gives(
	    "Object.keys({b: 1, 4294967295: 1, 4294967294: 1, '01': 1, 1000000000: 1, '-1': 1, 7: 1})",
	    "7,1000000000,4294967294,b,4294967295,01,-1");
	gives("[Object.values({b: 1, 2: 7, a: 3}), Object.values([4, , 5]), "
	      "Object.entries('hi').join('|'), Object.values(3).length, "
	      "Object.values(Error('x')).length].join(' ')",
	      "7,1,3 4,5 0,h|1,i 0 0");
}

TEST(at_counts_from_either_end)
{
	gives("var a = [5, 6, 7]; [a.at(0), a.at(-1), a.at(-3), a.at(-4), a.at(3), a.at(1.9), "
	      "a.at(-1.9), a.at(), a.at('1'), a.at(NaN), a.at(-Infinity), [].at(-1)]",
	      "5,7,5,,,6,7,5,6,5,,");
	gives("['abc'.at(-1), 'abc'.at(1), 'abc'.at(3) === undefined, '腕é'.at(-1)]", "c,b,true,é");
}

TEST(errors_have_their_names)
{
	gives("const c = 1; [() => null.x, () => undefined[0] = 1, () => c(), () => c++, () => [...3], "
	      "() => [].reduce(isNaN), () => Object.values(null), () => later, () => Array(-1), () => "
	      "'a'.repeat(-1), () => c.toFixed(101), () => { throw Error() }].map(f => { try { f() } "
	      "catch (e) { return e.name } later = 1 })",
	      "TypeError,TypeError,TypeError,TypeError,TypeError,TypeError,TypeError,ReferenceError,"
	      "RangeError,RangeError,RangeError,Error");
}

TEST(text_that_is_no_number_is_false)
{
	gives("[parseInt('arm') || 3, parseInt('4') || 3, parseFloat('') || 5, Number('a1') || 6, +'x' "
	      "|| 7, parseInt('x') / 2 || 8]",
	      "3,4,5,6,7,8");
	gives("var n = parseInt('a'.split(' ')[1]); [n ? 1 : 2, !n, Number([][0]) || 3]", "2,true,3");
}

TEST(a_name_that_nothing_has_is_undefined)
{
	gives("[typeof amp, typeof (amp), typeof amp === 'undefined' ? 7 : 0]",
	      "undefined,undefined,7");
}

TEST(variables_change_in_the_order_written)
{
	gives("var a = 1, s = '5', t = 'x', f = () => a = 10; a += f(); [a, a + (a = 2), a-- - --a, "
	      "s++, s, t += 1, t += t]",
	      "11,13,2,5,6,x1,x1x1");
	gives("function f(a, b, a2 = a + b, ...c) { let n = 0; { let m = 2; n -= m; n *= 3; n += a2; "
	      "n++ } return [n, c] } [f(1, 2), f(1, 2, 10, 4, 5), f(1)].join(' ')",
	      "-2, 5,4,5 NaN,");
	gives("var x = 7, y = 2; [x + y, x - y, x * y, x / y, x < y, x > y, y < x, y > x, x < x, x > "
	      "x, x - 2, x < 7, x > 7, x < 8, x > 6, x + '2', x % y, -x, ~x]",
	      "9,5,14,3.5,false,true,true,false,false,false,5,false,false,true,true,72,1,-7,-8");
	gives("[7 % 7, 1 / (-0 % 3), 1 / (-3 % 3), 5 % 0, 2 ** 31 % 3, 2147483646 % 10, 7.5 % 2, 7 % "
	      "2.5, 2 ** 63 + 2048 | 0]",
	      "0,-Infinity,-Infinity,NaN,2,6,1.5,2,2048");
}
