/* Tables that could be misread: each is read right, gets a message with its remedy, or
 * is refused. */
#include "support.h"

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

TEST(a_total_is_left_out_if_it_is_named_and_noted_if_not)
{
	WARNS("--columns=-,x,y", "name,x,y\nf1,1,2\nf2,2,3\nGrand Total,3,5\n", "1 2, 2 3",
	      "in:4: warning");
	NOTES(AT_30, "x,y\n5,2\n6,3\n5,4\n16,9\n", "5 2, 6 3, 5 4, 16 9", "total of the rows above");
	GIVES("", "x,y\n0,0\n1,1\n2,2\n3,3\n", "0 0, 1 1, 2 2, 3 3");
	GIVES("", "joint,frame,a\nmax,0,1\nmin,0,5\nmax,1,2\nmin,1,6\n", "1 5, 2 6");
}

TEST(the_headers_and_indexes_of_pandas_are_no_data)
{
	GIVES("--columns=-,x,y", ",0,1\n0,100,200\n1,110,210\n", "100 200, 110 210");
	WARNS(AT_30, ",0,1\n0,100,200\n1,110,210\n", "100 200, 110 210", "--columns frame,x,y");
	GIVES("", ",Unnamed: 0.1,Unnamed: 0,frame,a\n0,0,3,0,1\n1,1,9,1,2\n", "1, 2");
	NOTES(AT_30 " --columns x,y", "0,1\n100,200\n110,210\n", "0 1, 100 200, 110 210", "pandas");
}

TEST(a_blank_line_in_a_single_column_gets_a_note_unless_every_row_has_one)
{
	NOTES(AT_30, "angle\n10\n20\n\n50\n", "10, 20, 50", "in:4: note");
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
	NOTES("-r 1", "Time (ticks),a\n0,0\n2,2\n", "0, 1, 2", "--columns 'Time (ticks)=time'");
	NOTES("-r 1", "time,a\n[jiffies],[mm]\n0,0\n2,2\n", "0, 1, 2", "jiffies");
	GIVES("-r 1 --columns 1=time", "Time (ticks),a\n0,0\n2,2\n", "0, 1, 2");
	WARNS("", "timestamp,a\n0,0\n40000,1\n80000,2\n", "0, 1, 2", "--columns timestamp=us");
	ASSERT_EQUAL(rate_fps(table.motion.rate), 25);
}

TEST(a_column_that_only_rises_may_be_the_clock)
{
	NOTES(AT_30, "Fotograma,a\n0,9\n2,7\n3,1\n", "0 9, 2 7, 3 1", "--columns Fotograma=frame");
	NOTES(AT_30, "a,shutter_time\n9,0.5\n7,0.75\n", "9 0.5, 7 0.75", "--columns shutter_time=time");
	NOTES(AT_30 " -s */a", "track_id shot a\nant 1 5\nant 2 6\nbee 2 7\nbee 3 8\n", "5 7, 6 8",
	      "--columns shot=frame");
	NOTES(AT_30 " -s a", "shot,track,a\n1,1,5\n1,2,6\n2,1,7\n2,2,8\n3,1,9\n", "5, 6, 7, 8, 9",
	      "--columns shot=frame");
	GIVES("--columns Fotograma=plain", "Fotograma,a\n0,9\n2,7\n3,1\n", "0 9, 2 7, 3 1");
	GIVES("", "x,y\n0,5\n4,6\n9,2\n", "0 5, 4 6, 9 2");
	GIVES("", "opacity\n0\n1\n2\n", "0, 1, 2");
	NOTES(AT_30, "frame,a\n0,0\n0.04,1\n0.08,2\n", "0, 2", "--columns frame=time");
}

TEST(a_timecode_is_read_by_what_its_whole_column_shows)
{
	GIVES("", "Timecode,a\n0,0\n0.04,1\n0.08,2\n", "0, 1, 2");
	GIVES("--source-fps 29.97", "timecode\ta\n0;00;59;29\t0\n0;01;00;02\t1\n", "0, 1");
	GIVES("", "time,a\n0:00:00,0\n0:00:00.040000,1\n0:00:00.080000,2\n", "0, 1, 2");
	GIVES("--source-fps 60", "timecode,a\n09:30:00:59.250,1\n09:30:01:01.250,3\n", "1, 2, 3");
	GIVES("", "time,a\n00:00:01:960,0\n00:00:02:000,1\n00:00:02:040,2\n", "0, 1, 2");
	ASSERT_EQUAL(rate_fps(table.motion.rate), 25);
	NOTES("--source-fps 50", "time,a\n00:00:01:000,0\n00:00:01:002,2\n", "0, 1, 2",
	      "--columns time=ms");
	GIVES("--source-fps 50 --columns time=ms", "time,a\n00:00:01:000,0\n00:00:01:040,2\n",
	      "0, 1, 2");
	REFUSES(AT_30, "time,a\n00:00:01:00,0\n00:00:01:50,2\n", "hundredths");
}

TEST(a_timecode_that_does_not_suit_the_given_rate_gets_a_note)
{
#define ROLLS "timecode,a\n00:00:04:22,0\n00:00:04:23,0\n00:00:05:00,3\n00:00:05:01,3\n"
	NOTES("--source-fps 26", ROLLS, "0, 0, 1, 2, 3, 3", "--source-fps 24");
	GIVES("--source-fps 24", ROLLS, "0, 0, 3, 3");
	NOTES(AT_30, "timecode,a\n00:00:59;29,0\n00:01:00;02,3\n", "0, 1, 2, 3", "--source-fps 29.97");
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
	WARNS("", SHORT_HIT, "0, 2, 4, 4; 0, 1", "--fps 4");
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
	NOTES(AT_30 " --scale 10", PAIRS("grip"), "10 20 30 40, 20 20 30 40",
	      "--columns gripX=plain,gripY=plain");
	GIVES("--scale 10 --columns gripX=plain,gripY=plain", PAIRS("grip"), "10 20 3 4, 20 20 3 4");
	GIVES("--scale 10 --columns gripX=grip_x,gripY=grip_y", PAIRS("grip"),
	      "10 20 30 40, 20 20 30 40");
	GIVES("", PAIRS("grip"), "1 2 3 4, 2 2 3 4");
	GIVES("", "rotateX,rotateY,rotateZ\n1,2,0\n3,4,0\n", "1 2, 3 4");
}

TEST(a_percent_two_units_and_a_negative_scale_get_notes)
{
#define PERCENT "x (%),y (%),rotation\n0,0,0\n50,20,10\n"
	NOTES(AT_30 " -y", PERCENT, "0 0 0, 50 20 -10", "--columns 'x (%)=x,y (%)=y'");
	GIVES("-y --columns x=x,y=y", PERCENT, "0 0 0, 50 -20 -10");
	GIVES("-y", "pos_x (%),pos_y (%)\n0,0\n50,20\n", "0 0, 50 -20");
	NOTES(AT_30, "x (mm),y (cm)\n0,0\n10,1\n", "0 0, 10 1", "two units");
	NOTES(AT_30 " --scale 1,-1", "x,y,rotation\n0,0,0\n2,2,10\n", "0 0 0, 2 -2 10", "--flip-y");
	GIVES("--scale -1", "x,y\n0,0\n2,2\n", "0 0, -2 -2");
}

TEST(a_point_is_not_both_a_decimal_mark_and_a_thousands_separator)
{
	REFUSES("", "frame;a\n0;0.512345\n1;1.334.567\n", "in:3: error");
	REFUSES("", "frame;a\n0;1.334.567\n1;0.512345\n", "damaged");
	GIVES("", "frame;a\n0;1.334.567\n1;2.000\n", "1334567, 2000");
	NOTES(AT_30, "frame\ta\n0\t998\n1\t1.002\n", "998, 1.002", "--decimal-mark");
	GIVES("--decimal-mark comma", "frame\ta\n0\t998\n1\t1.002\n", "998, 1002");
	GIVES("", "frame\ta\n0\t0.998\n1\t1.002\n", "0.998, 1.002");
}

TEST(other_layouts_are_refused_with_their_true_cause)
{
	REFUSES("", "Left\n0 10.5 20.5\n1 11.5 21.5\nRight\n0 80.5 90.5\n1 81.5 91.5\n",
	        "in:4: error: the rows start again");
	REFUSES("", "Frame X Y\n1 10 20\n2 11 21\n\nName right\nFrame X Y\n1 80 90\n",
	        "in:5: error: this line looks like the start");
	REFUSES("", "jaw,neck\n1,2\n3,4\njaw,neck\n5,6\n", "several tables");
	REFUSES("", ",0,1,2\nLift,5,6,9\nTilt,40,30,10\n", "transpose");
	REFUSES("", "frame,0,5,9\nLift,5,6,9\nTilt,40,30,10\n", "transpose");
	REFUSES("", "x,5,6,9\ny,40,30,10\n", "transpose");
	REFUSES("", "time,spot\n0,(1.0, 2.0)\n0.1,(4.0, 5.0)\n", "vector in brackets");
	REFUSES("", "time;spot\n0;Vector2(1, 2)\n0.1;Vector2(4, 5)\n", "vectors in brackets");
}
