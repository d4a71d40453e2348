import "../../report/page/views.css";
import "./controls/controls.css";
import {render} from "preact";
import {Empty} from "./controls";
import {Shell} from "./shell/Shell";
import {messageOf} from "./store/notices";
import {followAddress} from "./store/place";
import {openSession} from "./store/session";
import {followTrace} from "./store/trace";

const root = document.getElementById("studio") ?? document.body;

followAddress();
openSession().then(() => {
    followTrace();
    render(<Shell/>, root);
}, (error) => render(
    <Empty title="The studio could not open">
        <p>{messageOf(error)}</p>
        <p>Start <code>deem studio</code> again, and open the address that it prints.</p>
    </Empty>, root));
