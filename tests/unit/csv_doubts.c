/* Tables that could be misread: each is read right, gets a message with its remedy, or
 * is refused. */
#include "support.h"

#include "base/unicode.h"

#define AT_30 "--source-fps 30"

TEST(columns_corrects_one_column_by_name_or_number_and_may_repeat)
{
#define SLICES "Slice,Area (px),X,Y\n1,7,10,20\n3,7,30,40\n"
	GIVES("--columns slice=frame,2=-", SLICES, "10 20, 20 30, 30 40");
	GIVES("--columns Slice=frame --columns area=-", SLICES, "10 20, 20 30, 30 40");
	GIVES("--columns stamp=us -r 50", "stamp,a\n0,1\n40000,3\n", "1, 2, 3");
	GIVES("--columns t=plain,2=frame", "t,n\n5,0\n1,2\n", "5, 3, 1");
	GIVES("--columns 1=frame,2=jaw", "0,5\n2,1\n", "5, 3, 1");
	GIVES("--columns spin=angle -y", "frame,spin\n0,1\n1,2\n", "-1, -2");
	REFUSES("--columns Slise=frame", SLICES, "the columns are 1 'Slice', 2 'Area (px)'");
	REFUSES("--columns x=-", "x,x\n1,2\n3,4\n", "such as 1");
	REFUSES("--columns a=frame,b=frame", SLICES, "only one column");
}

TEST(a_total_is_left_out_if_it_is_named_and_doubted_if_not)
{
	WARNS("--columns=-,x,y", "name,x,y\nf1,1,2\nf2,2,3\nGrand Total,3,5\n", "1 2, 2 3",
	      "in:4: warning");
	GUESSES(AT_30, "x,y\n5,2\n6,3\n5,4\n16,9\n", "5 2, 6 3, 5 4, 16 9", "total of the rows above");
	GIVES("", "x,y\n0,0\n1,1\n2,2\n3,3\n", "0 0, 1 1, 2 2, 3 3");
	GIVES("", "joint,frame,a\nmax,0,1\nmin,0,5\nmax,1,2\nmin,1,6\n", "1 5, 2 6");
}

TEST(the_headers_and_indexes_of_pandas_are_no_data)
{
	GIVES("--columns=-,x,y", ",0,1\n0,100,200\n1,110,210\n", "100 200, 110 210");
	WARNS(AT_30, ",0,1\n0,100,200\n1,110,210\n", "100 200, 110 210", "--columns frame,x,y");
	GIVES("", ",Unnamed: 0.1,Unnamed: 0,frame,a\n0,0,3,0,1\n1,1,9,1,2\n", "1, 2");
	GUESSES(AT_30 " --columns x,y", "0,1\n100,200\n110,210\n", "0 1, 100 200, 110 210", "pandas");
}

TEST(a_blank_line_in_a_single_column_gets_a_warning_unless_every_row_has_one)
{
	GUESSES(AT_30, "angle\n10\n20\n\n50\n", "10, 20, 50", "blank line");
	GIVES("", "angle\n\n10\n\n20\n\n50\n\n", "10, 20, 50");
	GIVES("", "angle\n10\n# then\n20\n50\n\n", "10, 20, 50");
}

TEST(a_time_is_known_by_its_words_and_its_unit)
{
	static const char *const headers[] = {"Time in ms", "Time (in milliseconds)", "elapsed_time_ms",
	                                      "Time since start [ms]", "timeMs"};
	for (size_t i = 0; i < COUNT_OF(headers); i++) {
		char text[100];
		snprintf(text, sizeof text, "%s,a\n0,0\n4,2\n", headers[i]);
		GIVES("-r 500", text, "0, 1, 2");
	}
	GUESSES("-r 1", "Time (ticks),a\n0,0\n2,2\n", "0, 1, 2", "--columns 'Time (ticks)=time'");
	GUESSES("-r 1", "time,a\n[jiffies],[mm]\n0,0\n2,2\n", "0, 1, 2", "in no known unit");
	GIVES("-r 1 --columns 1=time", "Time (ticks),a\n0,0\n2,2\n", "0, 1, 2");
	WARNS("", "timestamp,a\n0,0\n40000,1\n80000,2\n", "0, 1, 2", "--columns timestamp=us");
	ASSERT_EQUAL(rate_fps(table.motion.rate), 25);
}

TEST(a_column_that_only_rises_may_be_the_clock)
{
	GUESSES(AT_30, "Fotograma,a\n0,9\n2,7\n3,1\n", "0 9, 2 7, 3 1", "--columns Fotograma=frame");
	GUESSES(AT_30, "a,shutter_time\n9,0.5\n7,0.75\n", "9 0.5, 7 0.75",
	        "--columns shutter_time=time");
	GUESSES(AT_30 " -s */a", "track_id shot a\nant 1 5\nant 2 6\nbee 2 7\nbee 3 8\n", "5 7, 6 8",
	        "--columns shot=frame");
	GUESSES(AT_30 " -s a", "shot,track,a\n1,1,5\n1,2,6\n2,1,7\n2,2,8\n3,1,9\n", "5, 6, 7, 8, 9",
	        "--columns shot=frame");
	GIVES("--columns Fotograma=plain", "Fotograma,a\n0,9\n2,7\n3,1\n", "0 9, 2 7, 3 1");
	GIVES("", "x,y\n0,5\n4,6\n9,2\n", "0 5, 4 6, 9 2");
	GIVES("", "opacity\n0\n1\n2\n", "0, 1, 2");
	GUESSES(AT_30, "frame,a\n0,0\n0.04,1\n0.08,2\n", "0, 2", "--columns frame=time");
}

TEST(a_timecode_is_read_by_what_its_whole_column_shows)
{
	GIVES("", "Timecode,a\n0,0\n0.04,1\n0.08,2\n", "0, 1, 2");
	GIVES("--source-fps 29.97", "timecode\ta\n0;00;59;29\t0\n0;01;00;02\t1\n", "0, 1");
	GIVES("", "time,a\n0:00:00,0\n0:00:00.040000,1\n0:00:00.080000,2\n", "0, 1, 2");
	GIVES("--source-fps 60", "timecode,a\n09:30:00:59.250,1\n09:30:01:01.250,3\n", "1, 2, 3");
	GIVES("", "time,a\n00:00:01:960,0\n00:00:02:000,1\n00:00:02:040,2\n", "0, 1, 2");
	ASSERT_EQUAL(rate_fps(table.motion.rate), 25);
	GUESSES("--source-fps 50", "time,a\n00:00:01:000,0\n00:00:01:002,2\n", "0, 1, 2",
	        "--columns time=ms");
	GIVES("--source-fps 50 --columns time=ms", "time,a\n00:00:01:000,0\n00:00:01:040,2\n",
	      "0, 1, 2");
	REFUSES(AT_30, "time,a\n00:00:01:00,0\n00:00:01:50,2\n", "hundredths");
}

TEST(a_timecode_that_does_not_suit_the_given_rate_gets_a_warning)
{
#define ROLLS "timecode,a\n00:00:04:22,0\n00:00:04:23,0\n00:00:05:00,3\n00:00:05:01,3\n"
	GUESSES("--source-fps 26", ROLLS, "0, 0, 1, 2, 3, 3", "--source-fps 24");
	GIVES("--source-fps 24", ROLLS, "0, 0, 3, 3");
	GUESSES(AT_30, "timecode,a\n00:00:59;29,0\n00:01:00;02,3\n", "0, 1, 2, 3",
	        "--source-fps 29.97");
	GIVES("--source-fps 23.976", "timecode,a\n00:00:59;23,0\n00:01:00;01,2\n", "0, 1, 2");
}

TEST(each_move_has_its_own_rate)
{
#define TWO_RATES \
	"move,frame,time,a\nwalk,0,0,0\nwalk,1,0.04,2\nwalk,2,0.08,4\nrun,0,0,0\nrun,1,0.02,1\n"
	REFUSES("", TWO_RATES, "run is at 50 fps, but walk is at 25");
	GIVES("-r 50", TWO_RATES, "0, 1, 2, 3, 4; 0, 1");
#define SHORT_HIT \
	"move,time,a\nidle,0,0\nidle,0.5,2\nidle,1,4\nidle,1.5,4\nhit,0,0\nhit,0.25,9\nhit,0.5,1\n"
	DIFFERS("", SHORT_HIT, "0, 2, 4, 4; 0, 1", "--fps 4");
	GIVES("-r 4", SHORT_HIT, "0, 1, 2, 3, 4, 4, 4; 0, 9, 1");
}

TEST(an_x_and_y_are_edited_as_what_their_name_says)
{
#define PAIRS(name) "frame,x,y," name "X," name "Y\n0,1,2,3,4\n1,2,2,3,4\n"
#define EDITS "--scale 10 -y --rotate 90 --offset 100,0"
	GIVES(EDITS, PAIRS("velocity"), "120 10 40 30, 120 20 40 30");
	GIVES(EDITS, PAIRS("boxSize"), "120 10 30 40, 120 20 30 40");
	GIVES(EDITS, PAIRS("gyro"), "120 10 3 4, 120 20 3 4");
	GIVES(EDITS, PAIRS("scaleFactor"), "120 10 3 4, 120 20 3 4");
	GIVES(EDITS, PAIRS("rotatePivot"), "120 10 140 30, 120 20 140 30");
	GIVES("--scale 10", PAIRS("rotate"), "10 20 3 4, 20 20 3 4");
	GUESSES(AT_30 " --scale 10", PAIRS("grip"), "10 20 30 40, 20 20 30 40",
	        "--columns gripX=plain,gripY=plain");
	GIVES("--scale 10 --columns gripX=plain,gripY=plain", PAIRS("grip"), "10 20 3 4, 20 20 3 4");
	GIVES("--scale 10 --columns gripX=grip_x,gripY=grip_y", PAIRS("grip"),
	      "10 20 30 40, 20 20 30 40");
	GIVES("", PAIRS("grip"), "1 2 3 4, 2 2 3 4");
	GIVES("", "rotateX,rotateY,rotateZ\n1,2,0\n3,4,0\n", "1 2, 3 4");
}

TEST(a_percent_two_units_and_a_negative_scale_get_messages)
{
#define PERCENT "x (%),y (%),rotation\n0,0,0\n50,20,10\n"
	GUESSES(AT_30 " -y", PERCENT, "0 0 0, 50 20 -10", "--columns 'x (%)=x,y (%)=y'");
	GIVES("-y --columns x=x,y=y", PERCENT, "0 0 0, 50 -20 -10");
	GIVES("-y", "pos_x (%),pos_y (%)\n0,0\n50,20\n", "0 0, 50 -20");
	NOTES(AT_30, "x (mm),y (cm)\n0,0\n10,1\n", "0 0, 10 1", "two units");
	GUESSES(AT_30 " --scale 1,-1", "x,y,rotation\n0,0,0\n2,2,10\n", "0 0 0, 2 -2 10", "--flip-y");
	GIVES("--scale -1", "x,y\n0,0\n2,2\n", "0 0, -2 -2");
}

TEST(a_point_is_not_both_a_decimal_mark_and_a_thousands_separator)
{
	REFUSES("", "frame;a\n0;0.512345\n1;1.334.567\n", "in:3: error");
	REFUSES("", "frame;a\n0;1.334.567\n1;0.512345\n", "damaged");
	GIVES("", "frame;a\n0;1.334.567\n1;2.000\n", "1334567, 2000");
	GUESSES(AT_30, "frame\ta\n0\t998\n1\t1.002\n", "998, 1.002", "--decimal-mark");
	GIVES("--decimal-mark comma", "frame\ta\n0\t998\n1\t1.002\n", "998, 1002");
	GIVES("", "frame\ta\n0\t0.998\n1\t1.002\n", "0.998, 1.002");
}

TEST(other_layouts_are_refused_with_their_true_cause)
{
	REFUSES("", "Left\n0 10.5 20.5\n1 11.5 21.5\nRight\n0 80.5 90.5\n1 81.5 91.5\n",
	        "in:4: error: another table");
	REFUSES("", "Frame X Y\n1 10 20\n2 11 21\n\nName right\nFrame X Y\n1 80 90\n",
	        "in:5: error: another table");
	REFUSES("", "jaw,neck\n1,2\n3,4\njaw,neck\n5,6\n", "several tables");
	REFUSES("", ",0,1,2\nLift,5,6,9\nTilt,40,30,10\n", "transpose");
	REFUSES("", "frame,0,5,9\nLift,5,6,9\nTilt,40,30,10\n", "transpose");
	REFUSES("", "x,5,6,9\ny,40,30,10\n", "transpose");
	REFUSES("", "time,spot\n0,(1.0, 2.0)\n0.1,(4.0, 5.0)\n", "vector in brackets");
	REFUSES("", "time;spot\n0;Vector2(1, 2)\n0.1;Vector2(4, 5)\n", "vectors in brackets");
}

TEST(only_the_main_word_of_a_name_makes_a_pair_no_point)
{
#define PLACE AT_30 " --scale 10 --offset 5,5"
	GIVES(PLACE, PAIRS("center_of_gravity"), "15 25 35 45, 25 25 35 45");
	GIVES(PLACE, PAIRS("colorMarker"), "15 25 35 45, 25 25 35 45");
	GIVES(PLACE, PAIRS("accel_raw_2_"), "15 25 30 40, 25 25 30 40");
	GIVES(PLACE, PAIRS("angular_velocity"), "15 25 3 4, 25 25 3 4");
	GUESSES(PLACE, PAIRS("force_sensor"), "15 25 35 45, 25 25 35 45", "force_sensorX=plain");
	GUESSES(PLACE, PAIRS("vel_hand"), "15 25 35 45, 25 25 35 45", "vel_handX=plain");
	GIVES("--scale 10 -y", "scale_origin_x,scale_origin_y\n1,2\n3,4\n", "10 -20, 30 -40");
}

TEST(a_unit_that_makes_a_pair_no_point_is_named)
{
	GIVES("--offset 5,5", "pos_x,pos_y,X (m/s),Y (m/s)\n0,0,1,2\n1,1,3,4\n", "5 5 1 2, 6 6 3 4");
	REFUSES("--offset 5,5", "X (m/s^2),Y (m/s^2)\n1,2\n3,4\n", "name and unit");
#define DEGREES "X (deg),Y (deg)\n1,2\n3,4\n"
	REFUSES("--scale 10", DEGREES, "in degrees, so it is read as angles");
	GIVES("--scale 10 --columns X~(deg)=x,Y~(deg)=y", DEGREES, "10 20, 30 40");
}

TEST(an_edit_that_may_suit_a_column_otherwise_gets_a_warning)
{
	GUESSES(AT_30 " --scale 10", "Lage X,Lage Y,Giro X,Giro Y\n1,2,3,4\n2,2,3,4\n",
	        "10 20 30 40, 20 20 30 40", "'Giro X=plain,Giro Y=plain'");
#define HEADING "x,y,heading\n1,2,30\n3,4,20\n"
	GUESSES(AT_30 " -y", HEADING, "1 -2 30, 3 -4 20", "--columns heading=angle");
	GIVES("-y --columns heading=angle", HEADING, "1 -2 -30, 3 -4 -20");
	GIVES("--scale 2", HEADING, "2 4 30, 6 8 20");
#define SPEEDS "x,y,vx,vy\n1,2,3,4\n2,2,3,4\n"
	GUESSES(AT_30 " --scale 2", SPEEDS, "2 4 3 4, 4 4 3 4", "--columns vx=v_x,vy=v_y");
	GIVES("--scale 2 --columns vx=v_x,vy=v_y", SPEEDS, "2 4 6 8, 4 4 6 8");
	GIVES("--scale 2", "l_x,l_y,r_x,r_y,qx,qy\n1,2,3,4,0,1\n2,2,3,4,1,0\n",
	      "2 4 6 8 0 1, 4 4 6 8 1 0");
	GUESSES(AT_30 " --scale 2", "x,y,vx\n1,2,3\n2,2,3\n", "2 4 3, 4 4 3", "--columns vx=v_x");
	GIVES("--scale 2 --columns vx=v_x", "x,y,vx\n1,2,3\n2,2,3\n", "2 4 6, 4 4 6");
	GIVES("--offset 1,1", SPEEDS, "2 3 3 4, 3 3 3 4");
}

TEST(a_row_that_sums_up_the_others_is_told_from_a_key)
{
	GIVES("--columns=-,a", "pose,a\nmin,0\nrest,45\nmax,120\n", "0, 45, 120");
	WARNS("--columns=-,a", "pose,a\np,0\nq,45\nr,9\nmax,45\n", "0, 45, 9", "'max' holds no key");
	WARNS("--columns=-,a", "n,a\np,1\nq,3\nMean,2\nSD,1.4\nMin,1\n", "1, 3", "'SD' holds no key");
	GUESSES(AT_30, "x,y\n1,8\n5,2\n3,5\n\n3,5\n", "1 8, 5 2, 3 5, 3 5", "mean of the rows above");
	GIVES("", "x,y\n0,0\n1,1\n-1,-1\n0,0\n", "0 0, 1 1, -1 -1, 0 0");
	ck_assert(READ("", "move,frame,a\nup,0,1\nup,1,2\nTotal,1,3\n"));
	ck_assert(strstr(messages(), "'Total' is read as a move"));
}

TEST(close_keys_that_lie_on_a_line_lose_nothing)
{
	GIVES("-W", "move,time,a\nu,0,0\nu,0.1,1\nu,0.2,2\nv,0,0\nv,0.05,2\nv,0.1,4\n",
	      "0, 1, 2; 0, 4");
}

TEST(a_counter_that_starts_again_for_each_id_gets_a_warning)
{
#define CELLS "Cell,Slice,X\n1,1,5\n1,2,6\n2,1,8\n2,2,7\n"
	GUESSES(AT_30 " -s position", CELLS, "5, 6, 8, 7", "--columns Slice=frame,Cell=id");
	GIVES("--columns Slice=frame,Cell=id", CELLS, "5 8, 6 7");
#define MARKERS "marker,a\nA,1\nB,5\nA,2\nB,6\n"
	WARNS("", MARKERS, "1, 5, 2, 6", "--columns marker=id");
	GIVES("--columns marker=id", MARKERS, "1 5, 2 6");
}

TEST(an_unknown_clock_is_doubted_wherever_it_stands_beside_a_point)
{
	GUESSES(AT_30, "x,Kuva\n5,1\n2,3\n4,8\n", "5 1, 2 3, 4 8", "--columns Kuva=frame");
	GUESSES(AT_30, "Nr,Aika,x\n1,0,5\n2,0.5,2\n3,2,8\n", "0 5, 0.5 2, 2 8", "--columns Aika=time");
	GIVES("-r 2 --columns Aika=time", "Nr,Aika,x\n1,0,5\n2,0.5,2\n3,2,8\n", "5, 2, 4, 6, 8");
	GUESSES(AT_30, "Kuva,x\n0,5\n24,2\n", "0 5, 24 2", "--columns Kuva=frame");
	GUESSES(AT_30, "uptime_ms,a\n0,5\n20,2\n", "0 5, 20 2", "--columns uptime_ms=ms");
	GUESSES(AT_30, "seconds_run,a\n0,5\n2,2\n", "0 5, 2 2", "--columns seconds_run=time");
	WARNS("", ",x,y\n0,1,3\n5,2,3\n10,4,3\n", "1 3, 2 3, 4 3", "--columns 1=frame");
	GIVES("", "arm1,arm2\n10,9\n25,8\n45,9\n", "10 9, 25 8, 45 9");
	GIVES("", "pan,tilt\n10,9\n25,8\n45,9\n", "10 9, 25 8, 45 9");
	GIVES("", "x,alpha\n9,0\n8,0.5\n9,1\n", "9 0, 8 0.5, 9 1");
}

TEST(a_clock_that_disagrees_with_the_given_rate_gets_a_warning)
{
#define UNEVEN "frame,time,a\n0,0,0\n1,0.1,1\n2,0.2,2\n3,2,3\n"
	GUESSES(AT_30, UNEVEN, "0, 1, 2, 3", "--columns frame=-");
	GIVES(AT_30 " --columns time=-", UNEVEN, "0, 1, 2, 3");
	GIVES(AT_30, "frame,time,a\n0,0,0\n1,0.04,1\n2,0.06,2\n3,0.1,3\n", "0, 1, 2, 3");
	ck_assert(READ("--source-fps 25", "timecode,a\n00:00:01.24,0\n00:00:02.00,1\n"));
	ck_assert(strstr(messages(), "read as hundredths"));
	GIVES("--source-fps 25", "timecode,a\n00:00:01.00,0\n00:00:01.04,1\n", "0, 1");
	GUESSES("--source-fps 26", ROLLS, "0, 0, 1, 2, 3, 3", "--source-fps 24 instead");
}

TEST(a_time_may_be_in_nanoseconds_but_not_a_date)
{
#define NANOS "time,a\n1600000000000000000,0\n1600000000020000000,1\n1600000000040000000,2\n"
	WARNS("", NANOS, "0, 1, 2", "--columns time=ns");
	GIVES("--columns time=ns", NANOS, "0, 1, 2");
	ASSERT_EQUAL(rate_fps(table.motion.rate), 50);
	REFUSES("", "time,a\n2020-05-06T10:00:00Z,0\n2020-05-06T10:00:01Z,1\n", "to seconds");
	REFUSES("", "time,a\n0 days 00:00:00.100000,0\n0 days 00:00:00.200000,1\n", "to seconds");
}

TEST(logs_and_printed_tables_are_refused_with_their_true_cause)
{
	REFUSES("", "(1.5, 2.5)\n(3.5, 4.5)\n", "vector in brackets");
	WARNS("", "frame,a,b\n0,1,\"(X=1,Y=2)\"\n1,2,\"(X=3,Y=4)\"\n", "1, 2", "vectors in brackets");
	REFUSES("", "09:00:00.100 -> 1,2\n09:00:00.200 -> 3,4\n", "serial monitor");
	REFUSES("", "a:1,b:2\na:3,b:4\n", "label before its number");
	REFUSES("", "  a b\n0 5 6\n1 7 8\n\n[2 rows x 2 columns]\n", "to_csv");
	REFUSES("", "\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n", "start the header with a name");
	GIVES("", "row \"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n", "5 6, 7 8");
	REFUSES("", "frame,a,b\n0,1,5,2,5\n", "put quotes round");
	REFUSES("", "Name,0,0.5,1\nJaw,5,6,9\nLid,4,3,1\n", "transpose");
	WARNS("", "curve,k1,k2,k3\nJaw,5,6,9\nLid,4,3,1\n", "5 6 9, 4 3 1", "transpose");
	REFUSES("", "x,5,6,9\ny,4,3,1\n", "--columns=-,x,y,z");
	GIVES("--columns=-,x,y,z", "x,5,6,9\ny,4,3,1\n", "5 6 9, 4 3 1");
}

TEST(rows_that_are_all_shorter_than_the_header_blame_the_header)
{
#define SPARE_NAMES "time (ms),a,b,c,d\n0,1,5\n40,2,7\n"
	REFUSES("", SPARE_NAMES, "in:1: error: the header names 5 columns, but the rows have only 3");
	REFUSES("", SPARE_NAMES, "add --columns c=-,d=-\n");
	GIVES("--columns c=-,d=-", SPARE_NAMES, "1 5, 2 7");
	REFUSES("", "frame,a,b\n0,1\n1,2,7\n", "in:2: error: this row has 2 cells");
	REFUSES("", "frame,a,b\n0,1\n", "in:2: error: this row has 2 cells");
	WARNS("", "frame\ta\tb\tc\n0\t1\n1\t4\n", "1, 4",
	      "columns 'b' and 'c' are past the end of every row");
}

TEST(a_clock_with_no_header_gets_the_option_that_names_it)
{
#define TIMES "00:01,5,1\n00:03,9,3\n"
	REFUSES("", TIMES, "add --columns time,x,y\n");
	GIVES("-r 1 --columns time,x,y", TIMES, "5 1, 7 2, 9 3");
	GIVES("-r 1 --columns 1=time,2=a,3=b", TIMES, "5 1, 7 2, 9 3");
	REFUSES("", "up,0:01.5,5\nup,0:02.5,9\n", "add --columns=-,time,value\n");
	WARNS("", "0,5,1\n0.5,9,3\n1,2,4\n", "0 5 1, 0.5 9 3, 1 2 4",
	      "column 1 only rises; if it is the clock, add --columns time,x,y\n");
	WARNS("", "0,5\n4,9\n6,2\n", "0 5, 4 9, 6 2", "add --columns frame,value\n");
	ck_assert(READ("", "0,5\n4,9\n3,2\n"));
	ck_assert(!strstr(messages(), "clock"));
	ck_assert(READ("", "0,5\n1,9\n2,2\n"));
	ck_assert(!strstr(messages(), "clock"));
}

TEST(several_rows_for_each_picture_get_a_warning)
{
#define SPOTS " ,X,Slice\n1,5,1\n2,90,1\n3,6,2\n4,91,2\n"
	GUESSES(AT_30 " -s position", SPOTS, "5, 90, 6, 91", "several rows for each 'Slice'");
	GIVES("-s position --columns Slice=plain", SPOTS, "5, 90, 6, 91");
	GUESSES(AT_30 " -s position", "ImageNumber,x\n1,5\n1,90\n2,6\n", "5, 90, 6",
	        "--columns ImageNumber=frame");
	GUESSES(AT_30 " -s position", "slice,track,x\n1,1,5\n1,2,90\n2,1,6\n2,2,91\n", "5, 90, 6, 91",
	        "--columns slice=frame,track=id");
	GIVES("-s position", "frame,x,image\n0,5,1\n1,90,1\n2,6,2\n", "5, 90, 6");
	GIVES("-s position", "x,image\n5,1\n90,1\n6,2\n7,1\n", "5, 90, 6, 7");
	GIVES("-s position", "x,image\n5,1\n90,1\n6,1\n", "5, 90, 6");
	GIVES("-s position", "x,lap\n5,1\n90,1\n6,2\n", "5, 90, 6");
}

TEST(a_block_for_each_tracker_is_refused)
{
	static const char *const files[] = {
	    "left\n2\n1 10 20\n2 11 21\nright\n3\n1 50 60\n2 51 61\n3 52 62\n",
	    "2,,\nleft,,\n2,,\n11,10,20\n12,11,21\n",
	    "left,,\n2,,\n1,10,20\n2,11,21\nright,,\n2,,\n4,50,60\n5,51,61\n",
	    "P 1\n2\nFrame\tX\n1\t10\n2\t11\nP\n2\nFrame\tX\n4\t5\n5\t7\n"};
	for (size_t i = 0; i < COUNT_OF(files); i++) {
		REFUSES("", files[i], "a block for each tracker");
		ck_assert(!strstr(messages(), "warning"));
	}
	REFUSES("", "2\n01\n0\n2\n1 10.5 20\n2 11 21\n02\n0\n2\n1 50 60\n2 51 61\n", "in:5: error");
	REFUSES("", "left 2\n1 10 20\n2 11 21\nright 2\n4 50 60\n5 51 61\n", "error");
	WARNS("--columns frame,x", "Leaf\n2,\n3,7\n4,8\n", "7, 8", "missing keys");
	GIVES("", "left\n2\nframe,x\n1,10\n2,14\n", "10, 14");
	WARNS("", "frame,x\n0,1\n1,\n2,\n3,7\n4,8\n", "1, 3, 5, 7, 8", "missing keys");
	WARNS("", "frame\tx\n0\t1\n1\n2\n3\t7\n4\t8\n", "1, 3, 5, 7, 8", "missing keys");
	REFUSES("", "frame,x\n1,4\n2\n3,7\n4,8\n", "cut short");
}

TEST(columns_that_are_left_out_for_one_reason_share_a_warning)
{
#define WORDS "frame,x,a,b,c,d,e,f\n0,1,p,q,r,s,t,\n1,4,p,q,r,s,t,\n"
	WARNS("", WORDS, "1, 4",
	      "columns 'a', 'b', 'c' and 2 more hold text, so they are left out\n  to confirm, add "
	      "--columns a=-,b=-,c=-,d=-,e=-\n");
	WARNS("", WORDS, "1, 4", "column 'f' is empty, so it is left out");
	GIVES("--columns a=-,b=-,c=-,d=-,e=-,f=-", WORDS, "1, 4");
	WARNS("", "frame,x,,\n0,1,5,6\n1,4,7,8\n", "1, 4", "columns 3 and 4 have numbers but no name");
}

TEST(the_timestamps_of_a_video_are_milliseconds_without_a_word)
{
	GIVES("-W", "frame,timestamp,a\n0,0,1\n1,33.3333,4\n2,66.6667,2\n", "1, 4, 2");
	ASSERT_EQUAL(rate_fps(table.motion.rate), 30);
	WARNS("", "frame,timestamp,a\n0,0,1\n1,30,4\n2,60,2\n", "1, 4, 2", "--columns timestamp=time");
	WARNS("", "frame,timestamp,a\n0,0,1\n1,2.5,4\n2,5,2\n", "1, 4, 2", "--columns timestamp=time");
	WARNS("", "frame,timestamp,a\n0,0,1\n2,625,4\n", "1, 2.5, 4", "--columns timestamp=time");
	WARNS("", "frame,time,a\n0,0,1\n1,12.5,4\n2,25,2\n", "1, 4, 2", "read as seconds");
	WARNS("", "timestamp,a\n0,1\n12.5,4\n25,2\n", "1, 4, 2", "read as milliseconds");
}

#define EIGHT ",1,1,1,1,1,1,1,1"
#define LONG "Угол поворота левого локтя в градусах от первой камеры"

TEST(no_line_of_a_message_is_long_however_long_the_names_are)
{
	static const char *const tables[] = {"x," LONG "1," LONG "2," LONG "3," LONG
	                                     "4\n1,a,b,c,d\n2,a,b,c,d\n",
	                                     LONG ",x\n0,5\n4,2\n",
	                                     "frame," LONG "\n0,1\n1," LONG "\n",
	                                     "frame,id,x\n1," LONG ",5\n0," LONG ",6\n0,b,7\n",
	                                     "Time (" LONG "),x\n0,1\n1,2\n",
	                                     "5" EIGHT EIGHT EIGHT "\n3" EIGHT EIGHT EIGHT "\n"};
	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		(void)READ("", tables[i]);
		const char *said = messages();
		ck_assert_msg(*said, "nothing was said of\n%s", tables[i]);
		ck_assert_str_eq(unicode_valid(&test_pool, said), said);
		for (const char *line = said; *line; line = strchr(line, '\n') + 1)
			ck_assert_msg(utf8_length(str_copy(&test_pool, line, strcspn(line, "\n"))) <= 180,
			              "too long: %s", line);
	}
}

TEST(a_frame_column_in_milliseconds_gets_a_warning)
{
	const char *log = "Timecode (ms),v\n0,1\n2,5\n";
	GUESSES("--source-fps 500", log, "1, 3, 5", "--columns 'Timecode (ms)=ms'");
	GIVES("--source-fps 500 --columns 1=ms", log, "1, 5");
	GIVES("--source-fps 500 --columns 1=frame", log, "1, 3, 5");
	GIVES("--source-fps 500", "Frame(s),v\n0,1\n2,5\n", "1, 3, 5");
}

TEST(a_column_of_text_or_an_empty_one_is_only_a_note)
{
	NOTES(AT_30, "frame,a,remark\n0,1,up\n1,2,down\n", "1, 2", "holds text");
	NOTES(AT_30, "frame,b,a\n0,,1\n1,,2\n", "1, 2", "is empty");
	GUESSES(AT_30, "frame,a,\n0,1,7\n1,2,5\n", "1, 2", "no name");
}
