#nullable enable
using System;
using System.Runtime.InteropServices;
using Deem.Interop;

namespace Deem.Callbacks
{
    /// <summary>
    /// The thunks of inputs. C is always offered a reader of columns, even for a delegate that answers for one
    /// candidate, because a loop in C# is much cheaper than a crossing for each row.
    /// </summary>
    internal static unsafe class Inputs
    {
        public static readonly IntPtr EachRowAddress = Thunk.Address<ColumnThunk>(ReadEachRow);
        public static readonly IntPtr WholeColumnAddress = Thunk.Address<ColumnThunk>(ReadWholeColumn);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ColumnThunk(deem_column* column, float* values);

        [MonoPInvokeCallback(typeof(ColumnThunk))]
        private static void ReadEachRow(deem_column* column, float* values)
        {
            Reasoner reasoner = Entry.Current!;
            for (int row = 0; row < (int)column->count; row++)
            {
                try
                {
                    ReadRowsFrom(reasoner, column, values, row);
                    return;
                }
                catch (Exception exception)
                {
                    row = reasoner.Loan.Row;
                    values[row] = float.NaN;
                    reasoner.FailDecision(Native.deem_column_call(column, (nuint)row), exception);
                }
            }
        }

        private static void ReadRowsFrom(Reasoner reasoner, deem_column* column, float* values, int first)
        {
            Func<Call, float> read = reasoner.RowReaders[(int)column->user];
            reasoner.Loan.BeginColumn(column);
            for (int row = first, count = (int)column->count; row < count; row++)
            {
                values[row] = read(reasoner.LendRow(column, row));
            }
        }

        [MonoPInvokeCallback(typeof(ColumnThunk))]
        private static void ReadWholeColumn(deem_column* column, float* values)
        {
            Reasoner reasoner = Entry.Current!;
            var answers = new Span<float>(values, (int)column->count);
            try
            {
                reasoner.Loan.BeginColumn(column);
                reasoner.ColumnReaders[(int)column->user](new Column(reasoner, column), answers);
            }
            catch (Exception exception)
            {
                answers.Fill(float.NaN);
                for (nuint row = 0; row < column->count; row++)
                {
                    reasoner.FailDecision(Native.deem_column_call(column, row), row == 0 ? exception : null);
                }
            }
        }
    }
}
